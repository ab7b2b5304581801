package org.netverdict.routes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.test.junit6.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.output.Deadline;
import org.netverdict.core.output.Output;

class OutputRoutesTest extends CamelTestSupport {
  private static final List<Verdict> TWO =
      List.of(Verdicts.of(1, Severity.LOW), Verdicts.of(2, Severity.LOW));

  private final Deque<Deadline.Call<List<Output.Refusal>>> answers = new ArrayDeque<>();
  private final List<List<Verdict>> attempts = new ArrayList<>();
  private final List<DeadLetter> letters = new ArrayList<>();
  private final List<String> log = new ArrayList<>();
  private final OutputAccount account = new OutputAccount("out", log::add);
  private final OutputRoutes routes =
      new OutputRoutes(
          OutputSettings.of("out", "test", new Scripted(), VerdictFilter.ALL),
          letters::addAll,
          account);

  @Override
  protected RoutesBuilder createRouteBuilder() {
    return routes;
  }

  private Exchange send() {
    return template.send(
        routes.verdicts(),
        exchange -> exchange.getIn().setBody(new OutputRoutes.VerdictBatch(TWO)));
  }

  @Test
  void aBatchIsSentAgainUntilItIsTakenAndWhatIsRefusedBecomesADeadLetter() {
    answers.add(() -> {
      throw new IOException("it is down");
    });
    answers.add(() -> List.of(new Output.Refusal(TWO.getLast(), "not wanted")));

    assertThat(send().getException()).isNull();

    assertThat(attempts).containsExactly(TWO, TWO);
    assertThat(letters).extracting(DeadLetter::verdict).containsExactly(TWO.getLast());
    assertThat(List.of(account.delivered(), account.refused())).containsExactly(1L, 1L);
    assertThat(log)
        .startsWith(
            "output out: it is down; its verdicts wait on disk", "output out: working again");
  }

  @Test
  void aDestinationIsNotTriedAgainSoonerThanItAsked() {
    answers.add(() -> {
      throw new Output.RetryLater("it is busy", Duration.ofSeconds(1));
    });
    answers.add(List::of);

    long start = System.nanoTime();

    assertThat(send().getException()).isNull();

    // Load can only lengthen this. The usual first pause is a quarter of it.
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(990));
  }

  @Test
  void anErrorIsNotRetried() {
    answers.add(() -> {
      throw new LinkageError("made up");
    });

    assertThat(send().getException()).hasRootCauseInstanceOf(LinkageError.class);
    assertThat(attempts).hasSize(1);
  }

  private final class Scripted implements Output {
    @Override
    public void check() {}

    @Override
    public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
      attempts.add(verdicts);
      return Deadline.within(
          Duration.ofMinutes(1), answers.isEmpty() ? List::of : answers.remove());
    }

    @Override
    public void close() {}
  }
}
