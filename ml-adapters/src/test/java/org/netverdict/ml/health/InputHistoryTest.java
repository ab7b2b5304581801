package org.netverdict.ml.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Subject;
import org.netverdict.core.event.InputReport;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.InputClock;
import org.netverdict.core.facts.InputLoss;
import org.netverdict.core.facts.InputSilence;

class InputHistoryTest {
  private static final Instant START = Instant.parse("2027-01-02T10:00:00Z");

  private final InputHistory history = new InputHistory();
  private Instant now = START;

  private void report(int seconds, long events, long rejected, double lead) {
    for (int i = 0; i < seconds; i++) {
      now = now.plusSeconds(1);
      history.add(new InputReport(now, "ids", "alert", events, rejected, 0, lead, 0));
    }
  }

  private <F> F finding(Class<F> type) {
    List<Fact> facts = new ArrayList<>();
    history.measure(Subject.of("ids"), now, facts::add);
    return facts.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }

  @Test
  void silenceIsMeasuredAgainstTheLongestPauseAndLeavesOutDowntime() {
    report(1, 1, 0, 0);
    report(99, 0, 0, Double.NaN);
    report(1, 1, 0, 0);
    report(10, 0, 0, Double.NaN);
    now = now.plus(Duration.ofDays(2));
    report(6, 0, 0, Double.NaN);

    assertThat(finding(InputSilence.class))
        .extracting(InputSilence::silentSeconds, InputSilence::usualGapSeconds)
        .containsExactly(15L, 100L);
  }

  @Test
  void aWrongClockIsSteadyAndABacklogIsNot() {
    for (int lead = -9000; lead < -3600; lead += 100) {
      report(1, 1, 0, lead);
    }
    assertThat(finding(InputClock.class).steadySeconds()).isZero();

    report(31, 1, 0, -3600);

    assertThat(finding(InputClock.class))
        .extracting(InputClock::behindSeconds, InputClock::steadySeconds)
        .containsExactly(3600L, 30L);
  }

  @Test
  void oneSensorAheadAmongRightOnesIsRememberedForFiveMinutes() {
    report(1, 1, 0, 7200);
    report(290, 1, 0, 0);
    assertThat(finding(InputClock.class).aheadSeconds()).isEqualTo(7200);
    report(20, 1, 0, 0);
    assertThat(finding(InputClock.class).aheadSeconds()).isZero();
  }

  @Test
  void rejectsAreForgottenAfterFiveMinutes() {
    report(10, 1, 3, 0);
    report(200, 1, 0, 0);
    assertThat(finding(InputLoss.class).lost()).isEqualTo(30);
    report(101, 1, 0, 0);
    assertThat(finding(InputLoss.class).lost()).isZero();
  }
}
