package org.netverdict.app.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;

class ElasticsearchFailuresTest {
  private static String items(int... statuses) {
    return IntStream.of(statuses)
        .mapToObj(status -> "{\"create\":{\"status\":" + status + "}}")
        .collect(Collectors.joining(",", "200{\"items\":[", "]}"));
  }

  @Test
  void onlyBusyItemsAreSentAgainAndAConflictIsASuccess() throws IOException {
    Deque<String> answers =
        new ArrayDeque<>(
            List.of("429{}", "413", items(201, 429), items(409, 503, 400), items(201, 201)));
    try (StubServer server =
            new StubServer(
                null, request -> request.path().endsWith("_bulk") ? answers.remove() : "200{}");
        Output output =
            Outputs.of(
                "{elasticsearch: '" + server.url() + "/behind/proxy', api_key: 'id:secret'}")) {
      List<Verdict> verdicts = Outputs.verdicts(0, 5);
      assertThat(output.deliver(verdicts))
          .extracting(Output.Refusal::verdict)
          .containsExactly(verdicts.get(4));
      StubServer.Request last = server.requests.get(server.requests.size() - 1);
      assertThat(last.body().lines()).hasSize(4);
      assertThat(last.body()).contains("Verdict 1", "Verdict 3").endsWith("\n");
      assertThat(List.of(last.path(), last.authorization()))
          .containsExactly("/behind/proxy/_bulk", "ApiKey aWQ6c2VjcmV0");
    }
  }

  @Test
  void aServerlessProjectGetsTemplatesWithoutTheSettingsThatItRefuses() throws IOException {
    Function<StubServer.Request, String> serverless =
        request -> {
          if (request.path().equals("/_cluster/health")) {
            return "410{\"error\":{\"type\":\"api_not_available_exception\"}}";
          }
          if (request.body().matches("(?s).*(number_of_shards|auto_expand_replicas).*")) {
            return "400{\"error\":{\"type\":\"illegal_argument_exception\",\"reason\":\"Settings"
                + " [...] are not available when running in serverless mode\"}}";
          }
          return request.path().endsWith("_bulk") ? items(201) : "200{}";
        };
    try (StubServer server = new StubServer(null, serverless);
        Output output = Outputs.of("elasticsearch: '" + server.url() + "'")) {
      output.check();

      assertThat(output.deliver(Outputs.verdicts(0, 1))).isEmpty();
      assertThat(server.requests)
          .filteredOn(request ->
              request.body().contains("index_patterns") && !request.body().contains("settings"))
          .hasSize(2);
    }
  }

  @Test
  void anUnreachableServerIsOneSentenceWithoutThePassword() {
    int port = LocalServer.freePort();
    Cli run =
        Cli.run(
            "demo", "--out", "-", "--elasticsearch", "http://elastic:hunter2@127.0.0.1:" + port);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err().lines())
        .containsExactly(
            "netverdict: cannot reach Elasticsearch at http://127.0.0.1:"
                + port
                + ": the connection was refused");
  }

  @Test
  void tlsIsTrustedByCaFileOrFingerprintAndNotOtherwise(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("server.p12");
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-alias",
            "server",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-ext",
            "san=ip:127.0.0.1",
            "-storepass",
            "changeit",
            "-keystore",
            file.toString())
        .start()
        .waitFor();
    KeyStore store = KeyStore.getInstance(file.toFile(), "changeit".toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "changeit".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    byte[] certificate = store.getCertificate("server").getEncoded();
    Path pem =
        Files.writeString(
            folder.resolve("ca.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(certificate)
                + "\n-----END CERTIFICATE-----\n");
    String fingerprint =
        HexFormat.ofDelimiter(":")
            .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate));

    try (StubServer server = new StubServer(tls, request -> "200{}")) {
      String start = "{elasticsearch: '" + server.url() + "', username: u, password: p";
      check(start + ", ca_file: '" + pem + "'}");
      check(start + ", ca_fingerprint: '" + fingerprint + "'}");
      assertThatThrownBy(() -> check(start + "}")).hasMessageContaining("is not trusted");
      assertThatThrownBy(() -> check(start + ", ca_fingerprint: " + "ab".repeat(32) + "}"))
          .hasMessageContaining("is not trusted");
      assertThat(server.requests)
          .extracting(StubServer.Request::authorization)
          .containsExactly("Basic dTpw", "Basic dTpw");
    }
  }

  private static void check(String yaml) throws IOException {
    try (Output output = Outputs.of(yaml)) {
      output.check();
    }
  }
}
