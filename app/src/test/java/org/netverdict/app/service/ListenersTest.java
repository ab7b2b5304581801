package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.netverdict.app.service.Alerts.lines;
import static org.netverdict.app.service.Alerts.numbers;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.LocalServer;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.routes.ConnectionLimit;

class ListenersTest extends RigTestBase {
  private static final InetAddress LOCAL = InetAddress.getLoopbackAddress();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final String NEW_CERTIFICATE =
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
          + " -keyout key.pem -out cert.pem";

  private int port;

  @BeforeEach
  void pickPort() throws IOException {
    port = LocalServer.freePort();
  }

  private static String syslog(int number) {
    return "<33>1 2025-03-01T10:00:00Z ids snort 1 - - [1:2000:1] Shell [Priority: 1] {TCP} 198.51.100.7:%d -> 10.0.0.5:80"
        .formatted(number);
  }

  private static String wrapped(int number) {
    return "{\"@timestamp\":\"2025-03-01T10:00:00Z\",\"message\":\"%s\"}"
        .formatted(lines(number, number).strip());
  }

  private void syslog(String kind, int number) throws IOException {
    byte[] message = lines(number, number).getBytes(UTF_8);
    if (kind.equals("udp")) {
      datagram(message);
      return;
    }
    try (Socket socket = new Socket(LOCAL, port)) {
      socket.getOutputStream().write(message);
    }
  }

  private static String request(String body) {
    return "POST /any/path HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
        .formatted(body.length(), body);
  }

  private void datagram(byte[] content) throws IOException {
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.send(new DatagramPacket(content, content.length, LOCAL, port));
    }
  }

  private CompletableFuture<HttpResponse<String>> post(byte[] body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/"))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    return CLIENT.sendAsync(
        (headers.length == 0 ? request : request.headers(headers)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private int status(String body, String... headers) {
    return post(body.getBytes(UTF_8), headers).join().statusCode();
  }

  @Test
  void oneUdpPortTakesSyslogAndFlowsAndSetsJunkAside() throws Exception {
    rig.start("net: {udp: " + port + "}");
    datagram("junk".getBytes(UTF_8));
    datagram(syslog(1).getBytes(UTF_8));
    datagram(FlowExport.v5(Alerts.LONG_AGO, 30, flow -> 0x0a000001, flow -> 0x0a000002, 1));
    datagram(syslog(2).getBytes(UTF_8));

    assertThat(rig.await(2)).containsExactly(1, 2);
    Await.until("all are counted", () -> rig.input().events() == 32);
    assertThat(deadLetters(1).get(0).content()).asString(UTF_8).isEqualTo("junk");
  }

  @Test
  void aSenderThatIsNotAllowedIsCounted() throws Exception {
    rig.start("net: {udp: " + port + ", allow: [192.0.2.0/24]}");
    datagram(syslog(1).getBytes(UTF_8));

    Await.until("it is counted", () -> rig.input().dropped() == 1);
    assertThat(rig.events).isEmpty();
  }

  @Test
  void tcpTakesLinesAndCountedFramesCutAnywhereAndSkipsAnOverlongOne() throws Exception {
    rig.start("net: {tcp: " + port + "}");
    String frames = syslog(1) + "\r\n" + syslog(2).length() + " " + syslog(2) + lines(3, 3);
    try (Socket socket = new Socket(LOCAL, port)) {
      socket.setTcpNoDelay(true);
      OutputStream out = socket.getOutputStream();
      for (byte one : frames.getBytes(UTF_8)) {
        out.write(one);
      }
      out.write(("x".repeat(700_000) + "\n300001 <" + "y".repeat(300_000)).getBytes(UTF_8));
      out.write((lines(4, 3000) + syslog(3001)).getBytes(UTF_8));
    }

    assertThat(rig.await(3001)).containsExactlyInAnyOrderElementsOf(numbers(1, 3001));
    assertThat(deadLetters(2)).allMatch(letter -> letter.reason().contains("256 KiB")).hasSize(2);
  }

  @Test
  void tlsTakesOnlySendersWithACertificateOfTheSitesAuthority() throws Exception {
    Programs.run(folder, NEW_CERTIFICATE);
    rig.start("net: {tcp: " + port + ", certificate: cert.pem, key: key.pem, client_ca: cert.pem}");
    Files.writeString(folder.resolve("one"), syslog(1) + "\n");
    Files.writeString(folder.resolve("two"), syslog(2) + "\n");
    String client = "openssl s_client -connect 127.0.0.1:" + port;
    Programs.run(folder, client + " < one || true");
    Programs.run(folder, "(cat two; sleep 0.3) | " + client + " -cert cert.pem -key key.pem");

    assertThat(rig.await(1)).containsExactly(2);
  }

  @Test
  void httpTakesWhatShippersSend() throws Exception {
    rig.start("web: {http: " + port + "}");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write((wrapped(6) + "\n" + wrapped(7) + "\n").getBytes(UTF_8));
    }

    assertThat(status(lines(1, 2))).isEqualTo(200);
    assertThat(status(wrapped(3))).isEqualTo(200);
    assertThat(status("[" + wrapped(4) + ",\n" + wrapped(5) + "]")).isEqualTo(200);
    assertThat(post(packed.toByteArray(), "Content-Encoding", "gzip").join().body())
        .isEqualTo("accepted 2, rejected 0\n");
    assertThat(status("[]")).isEqualTo(200);
    assertThat(status("junk")).isEqualTo(400);
    assertThat(rig.await(7)).isEqualTo(numbers(1, 7));
  }

  @Test
  void httpNeedsItsTokenAndRefusesBrowsers() throws Exception {
    rig.start("web: {http: " + port + ", token: sesame}");

    assertThat(status(lines(1, 1))).isEqualTo(401);
    assertThat(status(lines(2, 2), "Authorization", "Bearer sesam")).isEqualTo(401);
    assertThat(status(lines(3, 3), "Authorization", "Bearer sesame", "Origin", "http://a.example"))
        .isEqualTo(403);
    assertThat(status(lines(4, 4), "Authorization", "Bearer sesame")).isEqualTo(200);
    assertThat(status(lines(5, 5), "Authorization", "Basic dTpzZXNhbWU=")).isEqualTo(200);
    assertThat(rig.await(2)).containsExactly(4, 5);
    assertThat(rig.log).noneMatch(line -> line.contains("sesam"));
  }

  @Test
  void httpTakesWhatCurlSendsAsAFormAndRefusesWhatIsTooLarge() throws Exception {
    rig.start("web: {http: " + port + "}");
    String form = "application/x-www-form-urlencoded";
    assertThat(status(lines(1, 500), "Content-Type", form)).isEqualTo(200);
    assertThat(status("x".repeat((16 << 20) + 1))).isEqualTo(413);
    assertThat(status("x", "Content-Encoding", "gzip")).isEqualTo(400);
    HttpResponse<String> reply = post(lines(501, 501).getBytes(UTF_8), "X-Secret", "s").join();
    assertThat(reply.headers().map().keySet()).noneMatch("X-Secret"::equalsIgnoreCase);
    assertThat(rig.await(501)).isEqualTo(numbers(1, 501));
  }

  @Test
  void httpsTakesOnlySendersWithACertificateOfTheSitesAuthority() throws Exception {
    Programs.run(folder, NEW_CERTIFICATE);
    rig.start(
        "web: {http: " + port + ", certificate: cert.pem, key: key.pem, client_ca: cert.pem}");
    for (int number = 1; number <= 2; number++) {
      Files.writeString(folder.resolve("request" + number), request(lines(number, number)));
    }
    String client = "openssl s_client -quiet -connect 127.0.0.1:" + port;
    Programs.run(folder, client + " < request1 || true");
    Programs.run(folder, client + " -cert cert.pem -key key.pem < request2 > reply || true");

    assertThat(folder.resolve("reply")).content().startsWith("HTTP/1.1 200");
    assertThat(rig.await(1)).containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "http"})
  void idleConnectionsAndStalledMessagesLockNoSenderOut(String kind) throws Exception {
    rig.start("net: {" + kind + ": " + port + "}");
    String message = kind.equals("tcp") ? lines(1, 1) : request(lines(1, 1));
    List<Socket> idle = new ArrayList<>();
    try {
      while (idle.size() < ConnectionLimit.MOST_CONNECTIONS + 50) {
        idle.add(new Socket(LOCAL, port));
      }
      for (Socket stalled : idle.subList(idle.size() - 40, idle.size())) {
        stalled.getOutputStream().write(message.getBytes(UTF_8), 0, message.length() - 2);
      }
      idle.add(new Socket(LOCAL, port));
      idle.getLast().getOutputStream().write(message.getBytes(UTF_8));

      assertThat(rig.await(1)).containsExactly(1);
      assertThat(rig.log).anyMatch(line -> line.contains("silent longest"));
      rig.stop();
      assertThat(rig.events).filteredOn(IdsAlert.class::isInstance).hasSize(1);
    } finally {
      for (Socket socket : idle) {
        socket.close();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "udp"})
  void syslogThatNoCheckpointHoldsYetOutlivesAKill(String kind) throws Exception {
    rig.start("net: {" + kind + ": " + port + "}");
    syslog(kind, 1);
    rig.await(1);
    rig.diskFull = true;
    syslog(kind, 2);
    Await.until("reading pauses", () -> !rig.status().trouble().isEmpty());
    rig.crash();

    rig.restart();
    syslog(kind, 3);

    assertThat(rig.await(3)).containsExactly(1, 2, 3);
  }

  @Test
  void flowsThatNoCheckpointHoldsYetOutliveAKill() throws Exception {
    rig.start("net: {udp: " + port + "}");
    rig.diskFull = true;
    datagram(FlowExport.v5(Alerts.LONG_AGO, 30, _ -> 0x0a000001, _ -> 0x0a000002, 1));
    Await.until("they are read", () -> !rig.events.isEmpty());
    rig.crash();
    rig.events.clear();

    rig.restart();

    Await.until("they are read again", () -> !rig.events.isEmpty());
    assertThat(rig.events.getFirst().size()).isEqualTo(30);
  }

  @Test
  void aBatchThatIsSentAgainAfterAKillIsJudgedOnceButAnAnsweredOneMayRecur() throws Exception {
    rig.start("web: {http: " + port + "}");
    assertThat(status(lines(1, 2))).isEqualTo(200);
    rig.crash();
    rig.restart();

    assertThat(post(lines(1, 2).getBytes(UTF_8)).join().body()).startsWith("accepted 2,");
    assertThat(status(lines(3, 3))).isEqualTo(200);
    assertThat(status(lines(3, 3))).isEqualTo(200);

    assertThat(rig.await(4)).containsExactly(1, 2, 3, 3);
  }

  @Test
  void aBatchWhoseSenderGaveUpWaitingIsJudgedOnce() throws Exception {
    rig.start("web: {http: " + port + "}");
    rig.diskFull = true;
    try (Socket impatient = new Socket(LOCAL, port)) {
      impatient.getOutputStream().write(request(lines(1, 1)).getBytes(UTF_8));
      Await.until("reading pauses", () -> !rig.status().trouble().isEmpty());
      impatient.shutdownOutput();
      assertThat(impatient.getInputStream().read()).isEqualTo(-1);
    }
    // The server has dealt with the closing once it has answered a later request.
    assertThat(status("", "Origin", "http://a.example")).isEqualTo(403);
    rig.diskFull = false;

    assertThat(status(lines(1, 1))).isEqualTo(200);
    assertThat(status(lines(2, 2))).isEqualTo(200);

    assertThat(rig.await(2)).containsExactly(1, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "http"})
  void aPortThatIsTakenIsNamed(String kind) throws Exception {
    try (ServerSocket _ = new ServerSocket(port, 1, LOCAL)) {
      assertThatThrownBy(() -> rig.start("net: {" + kind + ": " + port + "}"))
          .hasMessageContaining(
              "cannot open the input net (%s 127.0.0.1:%d): Address already in use", kind, port);
    }
  }

  @Test
  void httpIsAnsweredOnlyOnceItsEventsAreDurable() throws Exception {
    rig.start("web: {http: " + port + "}");
    rig.diskFull = true;
    // Dated a little ahead, it is still in the merge when it is acknowledged.
    CompletableFuture<HttpResponse<String>> reply =
        post(Alerts.line(Instant.now().plusSeconds(3), 1).getBytes(UTF_8));
    Await.until("reading pauses", () -> !rig.status().trouble().isEmpty());
    assertThat(reply).isNotDone();

    rig.diskFull = false;
    assertThat(reply.join().statusCode()).isEqualTo(200);
    rig.crash();
    rig.restart();

    assertThat(rig.await(1)).containsExactly(1);
  }
}
