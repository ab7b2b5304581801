package org.netverdict.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.connectors.Read;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.IdsAlert;

/** Tables as other programs save them give the clean result, or say what was not understood. */
class SavedTableTest {
  private static final Charset WINDOWS = Charset.forName("windows-1252");
  private static final String HEADER = "time,dst,signature,action,Gr\u00f6\u00dfe\n";

  private static String row(String signature, String action) {
    return "2027-01-14T14:45:55Z,10.0.0.7," + signature + "," + action + ",gro\u00df\n";
  }

  @ParameterizedTest
  @CsvSource({
    "dropped,true",
    "Deny,true",
    "REJECTED,true",
    "reset-both,true",
    "allowed,false",
    "would_drop,false",
    "-,false"
  })
  void actionsAreUnderstoodInTheirUsualWords(String action, boolean blocked) {
    Read read = Read.of(HEADER + row("x", action));
    assertThat(read.only(IdsAlert.class).blocked()).isEqualTo(blocked);
    assertThat(read.assumptions()).doesNotContain("action");
  }

  @Test
  void whatIsNotUnderstoodIsNamed() {
    assertThat(Read.of(HEADER + row("x", "verworfen")).assumptions())
        .contains("the action \"verworfen\"", "1 column can be left unread: \"Gr\u00f6\u00dfe\"");
    assertThat(Read.of("host,tcp80,udp53,rack\n10.0.0.1,0,1,7\n").assumptions())
        .contains("unread: \"rack\" (");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"event.action|blocked", "event.type|connection, denied"})
  void aKibanaExportKeepsItsSeverityAndAction(String column, String value) {
    IdsAlert alert =
        Read.of(
"""
"@timestamp","destination.ip","rule.name.keyword","event.severity","%s"
"Jan 2, 2027 @ 10:41:03.120","192.168.7.20","Console opened",1,"%s"
"""
                    .formatted(column, value))
            .only(IdsAlert.class);
    assertThat(alert.signature().priority()).isOne();
    assertThat(alert.blocked()).isTrue();
  }

  @Test
  void anotherEncodingIsRefusedByLineUntilItIsNamed() {
    byte[] saved = (HEADER + row("plain", "") + row("\u00fcber \u20ac", "")).getBytes(WINDOWS);

    Read strict = Read.of(saved);
    assertThat(strict.all(IdsAlert.class))
        .map(alert -> alert.signature().name())
        .containsExactly("plain");
    assertThat(strict.rejections())
        .singleElement()
        .asString()
        .contains(":3", "not UTF-8", "--encoding");
    assertThat(
            Read.of(saved, Read.options("encoding=windows-1252"), Read.MODIFIED, 7)
                .clean()
                .all(IdsAlert.class))
        .map(alert -> alert.signature().name())
        .containsExactly("plain", "\u00fcber \u20ac");
  }

  @Test
  void aReplacementCharacterThatWasSavedAsUtf8IsText() {
    assertThat(Read.of(HEADER + row("a\ufffdb", "")).clean().events()).hasSize(1);
  }

  @Test
  void aStrayByteInASensorsLogCostsNoAlert() {
    byte[] log =
        "01/02-10:00:00.000000 [**] [1:1:1] \u00fcber [**] [Priority: 2] {TCP} 203.0.113.7:1 -> 10.0.0.5:22\n"
            .getBytes(WINDOWS);
    assertThat(Read.of(log).clean().events()).hasSize(1);
    assertThat(Read.of(log, "encoding=cp1252").only(IdsAlert.class).signature().name())
        .isEqualTo("\u00fcber");
  }

  @ParameterizedTest
  @CsvSource({"ansi,such as utf-8", "utf-16,save it as UTF-8", "no such,such as utf-8"})
  void anEncodingThatCannotBeReadIsRefused(String name, String remedy) {
    assertThatThrownBy(() -> Read.options("encoding=" + name)).hasMessageContaining(remedy);
  }

  @Test
  void aCellsNameIsOneInBothUnicodeForms() {
    Read read =
        Read.of(
            "cell,terminal,sent,answered,mean_rtt_ms\n"
                + "S\u00fcd,a,9,9,1\n"
                + "Su\u0308d,b,9,9,1\n"
                + "\"Su\u0308d\",c,9,9,1\n");
    assertThat(read.all(HostScan.class))
        .map(HostScan::cell)
        .containsExactly("S\u00fcd", "S\u00fcd", "S\u00fcd");
  }
}
