package org.netverdict.routes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;

class NotificationPlanTest {
  /**
   * Each letter is a waiting verdict, c a critical one. Sent ones are shown with the place after.
   */
  @ParameterizedTest
  @CsvSource({
    "hhc,      3, true,  0>1 1>2 2>3",
    "hhhhh,    3, false, 0>1 1>2 2>3",
    "hhchhch,  3, true,  2>0 5>0 summary of 5>7",
    "hchhchc,  2, true,  1>0 4>0 summary of 4>6",
    "cccc,     2, true,  0>1 1>2",
    "chc,      1, true,  0>0 1>2",
  })
  void programsArePacedAndPeopleGetEachCriticalVerdictAndOneSummary(
      String waiting, int allowed, boolean people, String expected) {
    NotificationPlan plan = new NotificationPlan(allowed, people);
    for (int at = 0; at < waiting.length(); at++) {
      if (!plan.add(
          at, Verdicts.of(at, waiting.charAt(at) == 'c' ? Severity.CRITICAL : Severity.HIGH))) {
        break;
      }
    }

    assertThat(
            plan.notifications().stream()
                .map(one -> name(one.verdict()) + ">" + one.handledBelow())
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void tokensComeBackOverAMinuteAndACreditIsPaidOffFirst() {
    TokenBucket tokens = new TokenBucket(6, 0);
    IntStream.range(0, 7).forEach(_ -> tokens.use());

    assertThat(tokens.available(Duration.ofSeconds(15).toNanos())).isZero();
    assertThat(tokens.available(Duration.ofSeconds(25).toNanos())).isOne();
    assertThat(tokens.available(Duration.ofHours(1).toNanos())).isEqualTo(6);
  }

  private static String name(Verdict verdict) {
    return verdict.outcome().equals("summary")
        ? "summary of " + verdict.evidence().get("verdicts")
        : verdict.id();
  }
}
