package org.netverdict.rules.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class RepetitionTest {
  @Test
  void everyTimeInALineMovesOnInItsOwnStyle() {
    assertThat(
            Repetition.expand(
                "head\n"
                    + "repeat 2 every 90s: 2027-01-31"
                    + " 23:59:00,2027-01-31T23:59:01.50Z,10.0.0.{n},02/28/27-23:59:00.000001"))
        .isEqualTo(
            """
            head
            2027-01-31 23:59:00,2027-01-31T23:59:01.50Z,10.0.0.1,02/28/27-23:59:00.000001
            2027-02-01 00:00:30,2027-02-01T00:00:31.50Z,10.0.0.2,03/01/27-00:00:30.000001
            """);
  }

  @Test
  void aLineWithoutATimeCannotBeSpacedOut() {
    assertThatThrownBy(() -> Repetition.expand("repeat 2 every 1s: 1798884000,10.0.0.5"))
        .hasMessageContaining("needs a time");
  }
}
