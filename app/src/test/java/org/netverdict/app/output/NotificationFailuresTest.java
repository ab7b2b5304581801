package org.netverdict.app.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;

class NotificationFailuresTest {
  private static final List<Verdict> ONE = Outputs.verdicts(0, 1);

  private final List<String> mailed = new CopyOnWriteArrayList<>();

  /** Answers each request with the next head, and then waits for the client to hang up. */
  private static ScriptedServer webhook(String... heads) throws IOException {
    Deque<String> answers = new ArrayDeque<>(List.of(heads));
    return new ScriptedServer((in, out) -> {
      in.readLine();
      out.printf("HTTP/1.1 %s\r\nConnection: close\r\n\r\n", answers.remove());
      in.transferTo(Writer.nullWriter());
    });
  }

  /** Answers a recipient with the status that its address starts with. */
  private ScriptedServer mailServer() throws IOException {
    return new ScriptedServer((in, out) -> {
      List<String> taken = new ArrayList<>();
      out.printf("220 ready\r\n");
      boolean inText = false;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.equals(".")) {
          inText = false;
          mailed.addAll(taken);
          out.printf("250 queued\r\n");
        } else if (line.equals("DATA")) {
          inText = true;
          out.printf("354 go on\r\n");
        } else if (line.startsWith("RCPT TO:<")) {
          String status = line.substring(9, 12);
          taken.addAll(status.equals("250") ? List.of(line.substring(8)) : List.of());
          out.printf("%s as named\r\n", status);
        } else if (!inText) {
          out.printf("250 fine\r\n");
        }
      }
    });
  }

  @Test
  void aWebhookThatStallsAfterItsHeadersHasTakenTheVerdictAndGetsTheNext() throws IOException {
    try (ScriptedServer server =
            webhook("200 OK\r\nContent-Length: 2", "400 No\r\nContent-Length: 0");
        Output output = Outputs.of("webhook: 'http://" + server.address() + "'")) {
      List<Verdict> two = Outputs.verdicts(0, 2);

      assertThat(output.deliver(two))
          .extracting(Output.Refusal::verdict)
          .containsExactly(two.getLast());
    }
  }

  @Test
  void retryAfterIsReadInSecondsOrAsADate() throws IOException {
    String busy = "429 Busy\r\nContent-Length: 0\r\nRetry-After: ";
    try (ScriptedServer server =
            webhook(busy + "120", busy + "Fri, 01 Jan 2100 00:00:00 GMT", busy + "soon");
        Output output = Outputs.of("webhook: 'http://" + server.address() + "'")) {
      assertThatThrownBy(() -> output.deliver(ONE))
          .isInstanceOfSatisfying(
              Output.RetryLater.class, asked -> assertThat(asked.pause()).hasMinutes(2));
      assertThatThrownBy(() -> output.deliver(ONE))
          .isInstanceOfSatisfying(
              Output.RetryLater.class,
              asked -> assertThat(asked.pause()).isGreaterThan(Duration.ofDays(365)));
      assertThatThrownBy(() -> output.deliver(ONE))
          .isExactlyInstanceOf(IOException.class)
          .hasMessageEndingWith("answered 429");
    }
  }

  @Test
  void oneRefusedRecipientIsNamedAndTheOthersGetTheirMail() throws IOException {
    try (ScriptedServer server = mailServer();
        Output output = mail(server, "550@example.org, 250@example.org")) {
      assertThat(output.deliver(ONE)).isEmpty();

      assertThat(mailed).containsExactly("<250@example.org>");
      assertThat(output.warning())
          .endsWith(
              "refused the recipient 550@example.org (550 as named); the others get their mail");
    }
  }

  @Test
  void mailForARecipientWhoIsUnavailableIsKeptAndMailForNobodyWaits() throws IOException {
    try (ScriptedServer server = mailServer()) {
      assertThat(mail(server, "250@example.org, 452@example.org").deliver(ONE))
          .singleElement()
          .extracting(Output.Refusal::reason)
          .asString()
          .contains("452@example.org");
      assertThatThrownBy(() -> mail(server, "550@example.org").deliver(ONE))
          .hasMessage(
              "the mail server smtp://"
                  + server.address()
                  + " refused the recipient 550@example.org (550 as named)");
      assertThat(mailed).hasSize(1);
    }
  }

  @Test
  void mailIsNotSentInTheClearWhereTlsIsRequired() throws IOException {
    try (ScriptedServer server = mailServer()) {
      Output output =
          Outputs.of("{email: 250@example.org, smtp: '" + server.address() + "', starttls: true}");

      assertThatThrownBy(() -> output.deliver(ONE)).hasMessageContaining("STARTTLS");
      assertThat(mailed).isEmpty();
    }
  }

  private static Output mail(ScriptedServer server, String recipients) {
    return Outputs.of("{email: [" + recipients + "], smtp: '" + server.address() + "'}");
  }
}
