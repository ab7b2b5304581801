package org.netverdict.routes.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Results;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.output.Output;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.routes.Routes;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.delivery.VerdictFilter;

class FiniteRunTest {
  private final List<String> delivered = Collections.synchronizedList(new ArrayList<>());
  private final List<DeadLetter> refused = Collections.synchronizedList(new ArrayList<>());
  private volatile boolean full;

  /** Gives a verdict for each event, and one at the end. */
  private static final class Echo implements Judging {
    @Override
    public Results accept(List<? extends Event> events) {
      Results results = Results.empty();
      for (Event event : events) {
        String id = Long.toString(event.time().getEpochSecond());
        results
            .verdicts()
            .add(
                new Verdict(
                    id,
                    event.time(),
                    id,
                    "custom",
                    "seen",
                    Subject.of("x"),
                    Severity.LOW,
                    false,
                    false,
                    false,
                    "",
                    "",
                    "Echo",
                    "1",
                    null,
                    List.of(),
                    "",
                    Map.of()));
      }
      return results;
    }

    @Override
    public Results settle() {
      return accept(ticks(999_999, 1_000_000));
    }

    @Override
    public void use(RuleSet rules) {}

    @Override
    public Optional<Instant> time() {
      return Optional.empty();
    }

    @Override
    public long late() {
      return 0;
    }
  }

  private final class Recorder implements Output {
    @Override
    public void check() {}

    @Override
    public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
      if (full) {
        throw new IOException("the disk is full");
      }
      verdicts.forEach(verdict -> delivered.add(verdict.id()));
      return verdicts.stream()
          .filter(one -> one.id().equals("7"))
          .map(one -> new Refusal(one, "unlucky"))
          .toList();
    }

    @Override
    public void close() {
      delivered.add("closed");
    }
  }

  private static List<Tick> ticks(int first, int end) {
    return IntStream.range(first, end)
        .mapToObj(second -> new Tick(Instant.ofEpochSecond(second)))
        .toList();
  }

  private FiniteRun start(Consumer<Results> watcher) {
    return new FiniteRun(
        new Routes(),
        new Echo(),
        watcher,
        List.of(OutputSettings.of("test", "test", new Recorder(), VerdictFilter.ALL)),
        refused::add);
  }

  @Test
  void everyVerdictThatTheWatcherLeavesIsDeliveredInOrder() {
    try (FiniteRun run =
        start(results -> results.verdicts().removeIf(one -> one.id().equals("0")))) {
      run.accept(ticks(0, 15_000));
      run.accept(ticks(15_000, 30_000));
      run.endInput();
      run.drain();
    }

    assertThat(delivered)
        .isEqualTo(
            Stream.concat(
                    IntStream.range(1, 30_000).mapToObj(Integer::toString),
                    Stream.of("999999", "closed"))
                .toList());
    assertThat(refused).extracting(DeadLetter::reason).containsExactly("unlucky");
  }

  @Test
  void anOutputThatFailsEndsTheRunWithItsReason() {
    full = true;
    try (FiniteRun run = start(_ -> {})) {
      assertThatThrownBy(run::endInput)
          .isInstanceOf(UserError.class)
          .hasMessageContaining("the disk is full");
    }
  }
}
