package org.netverdict.connectors.snort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.netverdict.connectors.Read;
import org.netverdict.core.format.ReadOptions;

class SnortTimeTest {
  private static final String SNORT_2 = "  [**] [1:7:2] Probe [**] {ICMP} 192.0.2.7 -> 10.0.0.5\n";
  private static final String SNORT_3 =
      " [**] [1:7:2] \"Probe\" [**] {ICMP} 192.0.2.7 -> 10.0.0.5\n";

  @Test
  void eachSensorOrdersItsYearInItsOwnWay() {
    String time = "09/03/21-12:37:16.428952";
    assertThat(Read.of(time + SNORT_2).times()).containsExactly("2021-09-03T12:37:16.428952Z");
    assertThat(Read.of(time + SNORT_3).times()).containsExactly("2009-03-21T12:37:16.428952Z");
    assertThat(Read.of(time + SNORT_2, "date_order=dmy").times())
        .containsExactly("2021-03-09T12:37:16.428952Z");
    assertThat(Read.of("21/09/03-12:37:16.000001" + SNORT_2).times())
        .containsExactly("2021-09-03T12:37:16.000001Z");
    assertThat(Read.of("12/31/2018-23:00:00.000000" + SNORT_2).times())
        .containsExactly("2018-12-31T23:00:00Z");
  }

  @Test
  void aDateOrderThatNothingSettlesIsReported() {
    assertThat(Read.of("10/05/10-10:08:59.000000" + SNORT_2.substring(1)).assumptions())
        .contains("ambiguous", "--date-order");
    assertThat(Read.of("10/05/10-10:08:59.000000" + SNORT_2).assumptions())
        .doesNotContain("ambiguous");
  }

  @Test
  void aMissingYearIsWorkedBackFromTheFileAndBothGuessesAreNamed() {
    Read read = Read.of(log("11/20"));
    assertThat(days(read)).containsExactly("2023-11-20");
    assertThat(read.assumptions()).contains("year 2023", "--year", "UTC", "--timezone");
    assertThat(Read.of(log("11/20"), "year=2001", "timezone=UTC").assumptions()).isEmpty();
  }

  @Test
  void aLogThatSpansTheDayOfItsCopyIsNotTornApart() {
    assertThat(days(Read.of(log("09/28", "10/01", "10/09"))))
        .containsExactly("2023-09-28", "2023-10-01", "2023-10-09");
  }

  @Test
  void newYearMovesTheYearAndASmallStepBackDoesNot() {
    assertThat(days(Read.of(log("12/30", "12/29", "01/01", "12/31", "01/02"), "year=2020")))
        .containsExactly("2020-12-30", "2020-12-29", "2021-01-01", "2020-12-31", "2021-01-02");
  }

  @Test
  void aLeapDayChoosesALeapYear() {
    Read read =
        Read.of(
            log("02/28", "02/29").getBytes(UTF_8),
            ReadOptions.NONE,
            Instant.parse("2027-06-01T00:00:00Z"),
            Integer.MAX_VALUE);
    assertThat(days(read)).containsExactly("2024-02-28", "2024-02-29");
    assertThat(Read.of(log("02/29"), "year=2023").rejections())
        .containsExactly("in:1: 2023 has no 29 February; set --year");
  }

  @Test
  void liveInputTakesTheYearNearestToNow() {
    assertThat(days(Read.live("snort", Instant.parse("2025-01-01T00:00:05Z"), log("12/31"))))
        .containsExactly("2024-12-31");
    assertThat(days(Read.live("snort", Instant.parse("2024-12-31T23:59:55Z"), log("01/01"))))
        .containsExactly("2025-01-01");
  }

  @Test
  void aZoneIsANameOrAFixedOffset() {
    assertThat(Read.of(log("07/01"), "timezone=Europe/Paris").times())
        .containsExactly("2024-07-01T08:00:00Z");
    assertThat(Read.of(log("07/01"), "timezone=+01:00").times())
        .containsExactly("2024-07-01T09:00:00Z");
  }

  @Test
  void timeRunsOnThroughTheHourThatComesTwice() {
    String log =
        Stream.of("01:55", "02:30", "02:59", "02:01", "02:40")
            .map(clock -> "10/29-" + clock + ":00.000000" + SNORT_2)
            .collect(Collectors.joining());
    assertThat(Read.of(log, "timezone=Europe/Paris", "year=2023").times())
        .isSorted()
        .endsWith("2023-10-29T01:40:00Z");
  }

  private static String log(String... days) {
    return Arrays.stream(days)
        .map(day -> day + "-10:00:00.000000" + SNORT_2)
        .collect(Collectors.joining());
  }

  private static List<String> days(Read read) {
    return read.clean().times().stream().map(time -> time.substring(0, 10)).toList();
  }
}
