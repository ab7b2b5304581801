package org.netverdict.app.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.netverdict.app.LocalServer;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;

/** The outputs that pass verdicts on. A sensor's text must stay text in each. */
class ForwardingTest {
  private static final List<Verdict> HOSTILE =
      List.of(
          Outputs.verdict(1, "2026-05-01T10:00:00Z", "<!channel> a=b \\ c\r\nBcc: x@example.org"));

  @Test
  void cefEscapesSeparatorsAndStaysOnOneLine() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Outputs.of("syslog: 'tcp://127.0.0.1:" + server.getLocalPort() + "'").deliver(HOSTILE);
      try (Socket peer = server.accept()) {
        assertThat(new String(peer.getInputStream().readAllBytes(), UTF_8).lines())
            .singleElement()
            .asString()
            .startsWith(
                "<163>1 2026-05-01T10:00:00Z - netverdict - - - CEF:0|netverdict|netverdict|")
            .contains("|ddos:attack|Flood \\| burst|7|rt=1777629600000 ", " dst=10.0.0.5 ")
            .endsWith(" msg=<!channel> a\\=b \\\\ c\\r\\nBcc: x@example.org");
      }
    }
  }

  @Test
  void aWebhookGetsTheDocumentOrASlackMessageThatMentionsNobody() throws IOException {
    try (StubServer server = new StubServer(null, request -> "200ok")) {
      Outputs.of("{webhook: '" + server.url() + "', headers: {Authorization: Bearer t}}")
          .deliver(HOSTILE);
      Outputs.of("{webhook: '" + server.url() + "', shape: slack}").deliver(HOSTILE);
      assertThat(server.requests.get(0).body()).contains("\"outcome\":\"attack\"");
      assertThat(server.requests.get(0).authorization()).isEqualTo("Bearer t");
      assertThat(server.requests.get(1).body())
          .startsWith("{\"text\":\"[high] ddos attack: 10.0.0.5\\n&lt;!channel&gt;")
          .doesNotContain("<");
    }
  }

  @Test
  void aWebhookFailureIsRetriedOrRefusedAndNeverShowsThePath() throws IOException {
    Deque<String> answers = new ArrayDeque<>(List.of("503", "400"));
    try (StubServer server = new StubServer(null, request -> answers.remove())) {
      Output output = Outputs.of("webhook: '" + server.url() + "/secret-token'");
      assertThatThrownBy(() -> output.deliver(HOSTILE))
          .hasMessage("the webhook at " + server.url() + " answered 503");
      assertThat(output.deliver(HOSTILE))
          .extracting(Output.Refusal::reason)
          .containsExactly("the webhook at " + server.url() + " answered 400");
    }
  }

  @Test
  void mailArrivesAsPlainTextAndNotAtAServerThatIsNotTrusted() throws Exception {
    int port = LocalServer.freePort();
    GreenMail server = new GreenMail(new ServerSetup(port, "127.0.0.1", "smtp"));
    server.start();
    try {
      String settings = "{email: soc@example.org, smtp: '127.0.0.1:" + port + "'";
      Outputs.of(settings + "}").deliver(HOSTILE);
      assertThatThrownBy(() -> Outputs.of(settings + ", starttls: true}").deliver(HOSTILE))
          .hasMessageContaining("is not trusted");
      assertThat(server.getReceivedMessages()).hasSize(1);
      MimeMessage mail = server.getReceivedMessages()[0];
      assertThat(mail.getSubject()).isEqualTo("netverdict [high] ddos attack: 10.0.0.5");
      assertThat(mail.getContent().toString()).contains("Bcc: x@example.org", "Filter it.");
    } finally {
      server.stop();
    }
  }

  @Test
  void kafkaGetsEachVerdictInOrderAndRefusesOneThatIsTooLarge() throws IOException {
    String broker = LocalServer.kafka().address();
    List<Verdict> verdicts = new ArrayList<>(Outputs.verdicts(0, 2));
    verdicts.add(1, Outputs.verdict(9, "2026-05-01T10:00:00Z", "x".repeat(2 << 20)));
    try (Output output = Outputs.of("{kafka: '" + broker + "', topic: forwarded}")) {
      assertThat(output.deliver(verdicts))
          .extracting(Output.Refusal::verdict)
          .containsExactly(verdicts.get(1));
    }
    List<String> received = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", broker, "auto.offset.reset", "earliest"),
            new StringDeserializer(),
            new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition("forwarded", 0)));
      consumer
          .poll(Duration.ofSeconds(60))
          .forEach(record -> received.add(record.key() + " " + record.value()));
    }
    assertThat(received)
        .satisfiesExactly(
            first -> assertThat(first).startsWith("10.0.0.5 {").contains("Verdict 0"),
            second -> assertThat(second).contains("Verdict 1"));
  }
}
