package org.netverdict.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|0",
        "-0.0|0",
        "7|7",
        "-7|-7",
        "0.12345|0.123",
        "12.35|12.4",
        "99.96|100",
        "100.5|101",
        "999.5|1,000",
        "-123456.5|-123,457",
        "1e15|1,000,000,000,000,000",
        "NaN|NaN",
        "Infinity|Infinity"
      })
  void numbersAreRoundedAndGrouped(double value, String words) {
    assertThat(Words.number(value)).isEqualTo(words);
  }

  @Test
  void onlyControlCharactersAreReplaced() {
    assertThat(Words.printable("plain ~ text")).isEqualTo("plain ~ text");
    assertThat(Words.printable("a\u007f")).isEqualTo("a?");
    assertThat(Words.printable("caf\u00e9\n\u202e")).isEqualTo("caf\u00e9??");
  }
}
