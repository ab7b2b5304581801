package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.rules.RuleFixture.rule;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Address;

/** A rule folder as people type it gives the clean result, or a message with the line. */
class TypedFilesTest {
  private RuleFixture fixture;

  @BeforeEach
  void open(@TempDir Path folder) {
    fixture =
        new RuleFixture(folder)
            .alert(0, 100, "10.0.9.9", "10.0.0.1", 22)
            .alert(0, 200, "10.0.9.10", "10.0.0.2", 22)
            .alert(0, 300, "10.0.9.11", "10.0.0.3", 22);
  }

  private RuleFixture listed(String list) {
    return fixture
        .file("lists/scanners.txt", list)
        .file("a.drl", rule("listed", "$a : SourceGroup(lists.has('scanners', source))"));
  }

  private RuleFixture excepted(String lines) {
    return fixture
        .file("a.drl", rule("seen", "$a : SignatureGroup()"))
        .file("exceptions.yaml", "- reason: r\n  " + lines);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10.0.9.9 10.0.9.10",
        "10.0.9.9, 10.0.9.10 # not 10.0.9.11",
        "10.0.9.9;10.0.9.10;",
        "10.0.9.9; 10.0.9.10/32\tscanners",
        "\"10.0.9.9\",\"Nessus 10.4.2\",12:30:45\n10.0.9.10 ; was 10.0.9.11\n; 10.0.9.11",
        "10.0.9.9 - first\r\n\u00a010.0.9.10 | ::1"
      })
  void everyAddressOnAListsLineCounts(String list) {
    assertThat(listed(list).verdicts()).containsExactly("0 listed 10.0.9.9", "0 listed 10.0.9.10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "10.0.9.1 - 10.0.9.20|unclear",
        "10.0.9.1 and 10.0.9.2|unclear",
        "10.0.9.0 255.255.255.0|mask",
        "10.0.9.0 /24|mask",
        "10.0.9.1, 10.0.9.300|not an address",
        "10.0.9.1-20|not an address"
      })
  void aListsLineThatCouldMeanSeveralThingsIsNamed(String line, String cause) {
    assertThat(listed("::1\n" + line).problems())
        .startsWith("lists/scanners.txt:2: ")
        .contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "subject: 10.0.0.1, 10.0.0.2",
        "subject: 10.0.0.1 10.0.0.2/32",
        "subject: [10.0.0.1; 10.0.0.2]",
        "peer: 10.0.9.9,10.0.9.10",
        "signature: 100, 1:200",
        "signature: sid:100 200",
        "outcome: probed, seen\n  subject: 10.0.0.0/31, 10.0.0.2"
      })
  void valuesOfAnExceptionNeedNoBrackets(String lines) {
    assertThat(excepted(lines).verdicts()).containsExactly("0 seen 10.0.0.3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "subject: 10.0.0.1 and 10.0.0.2",
        "subject: 10.0.0.1-10.0.0.9",
        "subject: 10.0.0.1:22",
        "subject: []",
        "peer: ','"
      })
  void anExceptionThatWouldHideNothingOrAllIsNamed(String line) {
    assertThat(excepted(line).problems()).startsWith("exceptions.yaml:2: ");
  }

  @Test
  void aThreatListServesRulesAndAnalyses() {
    fixture
        .file("lists/threats/feed.csv", "ip,note\n203.0.113.7,bad\n")
        .file("a.drl", rule("fed", "$a : SourceGroup(lists.has('threats/feed', source))"));
    assertThat(fixture.alert(0, 1, "203.0.113.7", "10.0.0.1", 22).verdicts())
        .containsExactly("0 fed 203.0.113.7");
    assertThat(fixture.compile().threats().listing(Address.parse("203.0.113.7")))
        .isEqualTo("feed.csv");
  }

  @Test
  void aTablesHeaderMayBeWrittenInWords() {
    fixture.file(
        "a.csv",
        "When SignatureGroup.sid,When count last minute >=,Outcome,Remarks\n200,1,two,ask first");
    assertThat(fixture.verdicts()).containsExactly("0 two 10.0.0.2");
  }

  @Test
  void accentsMatchInEitherSpelling() {
    fixture
        .file("a.drl", rule("u\u0308ber", "$a : SignatureGroup()"))
        .file("exceptions.yaml", "- {rule: \u00fcber, signature: [100, 200], reason: r}");
    assertThat(fixture.verdicts()).containsExactly("0 \u00fcber 10.0.0.3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"exceptions.yaml", "thresholds.yaml", "a.drl", "a.csv", "lists/a.txt"})
  void aFileThatIsNotUtf8IsNamedWithItsLine(String name) throws IOException {
    fixture.file(name, "");
    Files.writeString(
        fixture.folder.resolve(name), "\r\n# B\u00fcro\r\n", Charset.forName("windows-1252"));
    assertThat(fixture.problems()).startsWith(name + ":2: this is not UTF-8 text");
  }

  @Test
  void whatHasNoEffectIsNamed() {
    excepted("outcome: seem")
        .file("b.drl.txt", "")
        .file("old/thresholds.yaml", "")
        .file("ports.xlsx", "")
        .file("tests/input.log", "")
        .file(".a.drl.swp", "");
    assertThat(fixture.compile().passedOver())
        .map(line -> line.replace(fixture.folder + "/", ""))
        .satisfiesExactly(
            line ->
                assertThat(line).startsWith("b.drl.txt: this file is not read; take \".txt\" off"),
            line -> assertThat(line).startsWith("old/thresholds.yaml: this file is not read"),
            line -> assertThat(line).startsWith("ports.xlsx: this file is not read; save a table"),
            line ->
                assertThat(line)
                    .isEqualTo(
                        "exceptions.yaml:1: no rule names the outcome \"seem\"; did you mean"
                            + " \"seen\"?"));
  }
}
