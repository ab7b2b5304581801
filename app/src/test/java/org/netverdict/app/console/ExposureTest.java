package org.netverdict.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.app.service.Running;

/** Where the console is served, and the login of a site that names no users. */
class ExposureTest {
  @TempDir Path folder;
  private int port;

  @Test
  void offLoopbackWithoutTlsOnlyHealthAndMetricsAreServed() throws Exception {
    Path file = configure("");
    try (Running service = new Running(folder, port).ready();
        HttpClient client = HttpClient.newHttpClient()) {
      String url = "http://127.0.0.1:" + port;
      assertThat(get(client, url + "/health", "").statusCode()).isEqualTo(200);
      assertThat(get(client, url + "/metrics", "").statusCode()).isEqualTo(200);
      assertThat(get(client, url + "/", "").body()).contains("console.certificate");
      assertThat(get(client, url + "/api/incidents", "any").statusCode()).isEqualTo(403);
      assertThat(service.log().lines().filter(line -> line.contains("console")))
          .singleElement()
          .asString()
          .contains("clear text");
      assertThat(Cli.run("console", "--config", file).err()).contains("clear text");
    }
  }

  @Test
  void withTlsAndNoUsersTheOwnersTokenLogsInAndNeedsNoSecondPerson() throws Exception {
    String openssl =
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
            + " -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem";
    assertThat(new ProcessBuilder(openssl.split(" ")).directory(folder.toFile()).start().waitFor())
        .isZero();
    Path file = configure("console: {certificate: cert.pem, key: key.pem}\n");
    assertThat(Cli.run("console", "--config", file).err()).contains("no token yet");
    try (Running service = new Running(folder, port).ready();
        HttpClient client =
            HttpClient.newBuilder().sslContext(trusting(folder.resolve("cert.pem"))).build()) {
      String[] link = Cli.run("console", "--config", file).out().strip().split("#token=", 2);
      assertThat(link[0]).isEqualTo("https://localhost:" + port + "/");
      assertThat(get(client, link[0] + "api/status", link[1]).body())
          .contains("\"name\":\"owner\"", "\"fourEyes\":false");
      assertThat(get(client, link[0] + "api/status", "").statusCode()).isEqualTo(401);
      assertThat(
              PosixFilePermissions.toString(
                  Files.getPosixFilePermissions(folder.resolve("state/console/token"))))
          .isEqualTo("rw-------");
      assertThat(service.log()).doesNotContain(link[1]);
    }
  }

  @Test
  void mistakesInUsersAreNamedWithoutTheirTokens() throws Exception {
    Path file =
        configure(
            """
            console: {proxy: 10.0.0.1, url: "https://soc.example.org"}
            users:
              a: {token: hunter2, role: admin}
              b: {token: one-token-for-two-people, role: viewer}
              c: {token: one-token-for-two-people, role: viewer}
            """);
    assertThat(Cli.run("check", "--config", file).err())
        .contains("users.a.role", "needs 16 characters", "also that of \"b\"")
        .doesNotContain("hunter2", "one-token");
  }

  private Path configure(String more) throws IOException {
    port = LocalServer.freePort();
    return Files.writeString(
        folder.resolve("netverdict.yaml"),
        "http: 0.0.0.0:" + port + "\ninputs: {ids: {file: alerts.log}}\n" + more);
  }

  private static HttpResponse<String> get(HttpClient client, String url, String token)
      throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).version(HttpClient.Version.HTTP_1_1);
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static SSLContext trusting(Path certificate) throws Exception {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream in = Files.newInputStream(certificate)) {
      store.setCertificateEntry(
          "own", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
