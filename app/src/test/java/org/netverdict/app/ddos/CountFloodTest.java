package org.netverdict.app.ddos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.ddos.Traffic.outcomes;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.CountSample;

class CountFloodTest {
  private static final Instant MONDAY = Instant.parse("2027-01-04T00:00:00Z");
  private static final int HOUR = 3600;
  private static final int DAY = 24 * HOUR;
  private static final List<String> ONE_INCIDENT = List.of("attack 10.0.0.5", "ended 10.0.0.5");

  /** Judges a table of packets whose rate, with 10% noise, is a function of the second. */
  private static List<Verdict> judge(int seconds, int interval, IntToDoubleFunction rate) {
    Random random = new Random(3);
    double none = Double.NaN;
    List<CountSample> rows = new ArrayList<>();
    for (int second = 0; second < seconds; second += interval) {
      double packets =
          Math.rint(rate.applyAsDouble(second) * interval * (1 + 0.1 * random.nextGaussian()));
      rows.add(
          new CountSample(
              MONDAY.plusSeconds(second),
              Duration.ofSeconds(interval),
              Subject.of("10.0.0.5"),
              packets,
              none,
              none,
              none,
              none,
              none,
              none,
              none,
              ""));
    }
    return Traffic.judge(rows);
  }

  private static double office(int second) {
    int hour = second % DAY / HOUR;
    return second / DAY % 7 < 5 && hour >= 8 && hour < 18 ? 2000 : 200;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 60, 300})
  void aFloodIsStampedWithItsFirstRowAtAnyInterval(int interval) {
    List<Verdict> verdicts =
        judge(400 * interval, interval, second -> second / interval / 10 == 5 ? 1000 : 200);
    assertThat(outcomes(verdicts)).isEqualTo(ONE_INCIDENT);
    assertThat(verdicts.get(0).time()).isEqualTo(MONDAY.plusSeconds(50L * interval));
    assertThat(verdicts.get(1).evidence())
        .containsEntry("attack_end", MONDAY.plusSeconds(60L * interval).toString());
  }

  @Test
  void aLongFloodDoesNotBecomeTheBaseline() {
    List<Verdict> verdicts =
        judge(9 * HOUR, 60, second -> second >= HOUR && second < 7 * HOUR ? 2000 : 200);
    assertThat(outcomes(verdicts)).isEqualTo(ONE_INCIDENT);
    assertThat(Traffic.number(verdicts.get(1), "duration_s")).isEqualTo(6 * HOUR);
  }

  @ParameterizedTest
  @CsvSource({"2, 20", "6, 50"})
  void aSlowRampIsFound(int hours, double times) {
    assertThat(
            outcomes(
                judge(
                    (2 + hours) * HOUR,
                    10,
                    second ->
                        200 * Math.pow(times, Math.max(0, second - 2.0 * HOUR) / (hours * HOUR)))))
        .containsExactly("attack 10.0.0.5");
  }

  @Test
  void aSmoothDailyRhythmIsNeverAnAttack() {
    assertThat(judge(3 * DAY, 60, second -> 1100 - 900 * Math.cos(2 * Math.PI * second / DAY)))
        .isEmpty();
  }

  @Test
  void workingHoursAreLearntInADayAndAreAnAttackAtNightOrOnSunday() {
    int night = 9 * DAY + 3 * HOUR;
    int sunday = 13 * DAY + 12 * HOUR;
    List<Verdict> verdicts =
        judge(
            14 * DAY,
            300,
            second ->
                second / HOUR == night / HOUR || second / HOUR == sunday / HOUR
                    ? 2000
                    : office(second));
    assertThat(
            verdicts.stream()
                .filter(verdict -> verdict.outcome().equals("attack"))
                .map(Verdict::time))
        .containsExactly(
            MONDAY.plusSeconds(8 * HOUR), MONDAY.plusSeconds(night), MONDAY.plusSeconds(sunday));
  }

  @ParameterizedTest
  @ValueSource(ints = {1800, 3600, 7000, DAY})
  void recurringFloodsAreExpectedAheadOfTime(int period) {
    List<Verdict> verdicts =
        judge(
            9 * period,
            60,
            second ->
                second > period && second % period >= 600 && second % period < 900 ? 4000 : 100);
    List<Verdict> expected =
        verdicts.stream().filter(verdict -> verdict.outcome().equals("expected")).toList();
    assertThat(expected).hasSizeBetween(3, 4);
    for (Verdict forecast : expected) {
      Instant start = Instant.parse(forecast.evidence().get("expected_at").toString());
      assertThat(Duration.between(forecast.time(), start))
          .isBetween(Duration.ofMinutes(15), Duration.ofHours(4));
      assertThat(Duration.between(MONDAY, start).toSeconds() % period).isBetween(500L, 700L);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.04, 0.1})
  void randomFloodsAreNotExpected(double chance) {
    List<Verdict> verdicts =
        judge(
            7 * DAY,
            300,
            second ->
                second > 3 * HOUR && new SplittableRandom(second).nextDouble() < chance
                    ? 4000
                    : 100);
    assertThat(verdicts).extracting(Verdict::outcome).contains("attack").doesNotContain("expected");
  }
}
