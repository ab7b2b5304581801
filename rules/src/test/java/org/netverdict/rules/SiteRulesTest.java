package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.rules.RuleFixture.rule;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Results;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.AlertType;
import org.netverdict.core.pipeline.Pipeline;

class SiteRulesTest {
  private static final String SSH =
      rule("ssh", "$a : AlertGroup(destinationPort == 22, countLastMinute >= 20)");

  private RuleFixture fixture;

  @BeforeEach
  void open(@TempDir Path folder) {
    fixture = new RuleFixture(folder);
  }

  @Test
  void aRuleThatKeepsMatchingGivesOneVerdictWhenItFirstDoes() {
    fixture
        .file("ssh.drl", SSH)
        .burst(0, 900, "10.0.0.5", 22)
        .burst(0, 19, "10.0.0.6", 22)
        .burst(0, 50, "10.0.0.7", 80);

    assertThat(fixture.verdicts()).containsExactly("19 ssh 10.0.0.5");
  }

  @Test
  void aBurstLongAfterTheLastIsANewIncidentEvenWithinOneSecond() {
    fixture.file("ssh.drl", SSH);
    for (int second : new int[] {0, 200, 1400}) {
      IntStream.range(0, 25)
          .forEach(n -> fixture.alert(second, 100, "203.0.113.1", "10.0.0.5", 22));
    }

    assertThat(fixture.verdicts()).containsExactly("0 ssh 10.0.0.5", "1400 ssh 10.0.0.5");
  }

  @Test
  void aRuleAddedLaterSeesTheAlertsBeforeItAndAnOpenIncidentIsNotRepeated() {
    Pipeline pipeline = RuleFixture.pipeline(fixture.compile());
    fixture.burst(0, 40, "10.0.0.5", 22);
    pipeline.accept(fixture.events.subList(0, 15));

    pipeline.use(fixture.file("ssh.drl", SSH).compile());
    Results first = pipeline.accept(fixture.events.subList(15, 30));
    pipeline.use(fixture.file("ssh.drl", SSH + "// edited").compile());

    assertThat(RuleFixture.brief(first)).containsExactly("19 ssh 10.0.0.5");
    assertThat(pipeline.accept(fixture.events.subList(30, 40)).verdicts()).isEmpty();
  }

  @Test
  void joinsSeeTheGroupsAndProfilesOfTheHostsConcerned() {
    fixture
        .file(
            "joins.drl",
            rule(
                    "then",
                    "$b : SignatureGroup(sid == 1, $host : destination) $a : SignatureGroup(sid =="
                        + " 2, destination == $host, lastSeen > $b.firstSeen)")
                + rule(
                    "without",
                    "$a : SignatureGroup(sid == 2) not SignatureGroup(sid == 1, destination =="
                        + " $a.destination)")
                + rule(
                    "turned",
                    "$b : SignatureGroup(sid == 2) $a : SourceGroup(source == $b.destination)"
                        + " HostProfile(address == $a.source, home)")
                + rule(
                    "many",
                    "$a : SignatureGroup() accumulate(SignatureGroup(destination == $a.destination,"
                        + " $c : countLastHour); $n : count(), $s : sum($c); $n >= 2 && $s >= 2)")
                + rule("either", "$a : SignatureGroup(sid == 3) or $a : SignatureGroup(sid == 4)")
                + rule(
                    "peer",
                    "$a : SourceGroup() $p : Address(this within \"10.0.0.9\") from $a.related"
                        + " eval($a.countLastHour() > 0)"))
        .alert(0, 1, "203.0.113.1", "10.0.0.5", 80)
        .alert(600, 2, "203.0.113.1", "10.0.0.5", 80)
        .alert(601, 2, "203.0.113.1", "10.0.0.6", 80)
        .alert(700, 4, "10.0.0.5", "10.0.0.9", 445);

    assertThat(fixture.verdicts())
        .containsExactlyInAnyOrder(
            "600 then 10.0.0.5",
            "600 many 10.0.0.5",
            "601 without 10.0.0.6",
            "700 turned 10.0.0.5",
            "700 either 10.0.0.9",
            "700 peer 10.0.0.5");
  }

  @Test
  void aSignatureThatStopsIsNoticedOnce() {
    fixture.file(
        "beat.drl", rule("silent", "$a : SilentSignature(sid == 7, silentSeconds >= 300)"));
    IntStream.range(0, 5).forEach(n -> fixture.alert(n * 120, 7, "10.0.0.1", "10.0.0.5", 80));
    fixture.alert(5000, 8, "10.0.0.1", "10.0.0.5", 80);

    assertThat(fixture.verdicts()).containsExactly("780 silent 10.0.0.5");
  }

  /**
   * Drools and the evaluator must agree: each test holds, and its negation, hidden from the gate,
   * does not.
   */
  @Test
  void everyOperatorMeansWhatTheGuideSays() {
    List<String> tests =
        List.of(
            "countLastMinute / 2 == 1.5",
            "countLastMinute * 1000000000 > 2147483647",
            "countLastMinute % 2 == 1 && -countLastMinute < -2",
            "countLastMinute > 2 && < 4",
            "!(0.0 / 0.0 > 1) && !(0.0 / (countLastMinute - 3) <= 1)",
            "destination == \"10.0.0.5\" && destination != \"10.0.0.6\" && subject == destination",
            "destination within \"10.0.0.0/8\" && destination not within \"::/0\"",
            "destination in (\"10.1.0.0/16\", \"10.0.0.0/24\")",
            "sid in (5, 100) && sid not in (6, 7) && classification in (\"Misc activity\", \"x\")",
            "name == \"ET TEST \\\"number\\\" 100\" && name contains \"TEST\" &&"
                + " name.startsWith(\"ET\")",
            "name matches \"(?i)et (test|scan) .*\\d+\" && name not matches \"ET\"",
            "related contains \"203.0.113.1\" && related.size == 3 && related[0].v4",
            "lists.has(\"servers\", destination) && !lists.has(\"servers\", related[0])",
            "thresholds.of(this, \"custom.least\") == 3 && thresholds.of(\"custom.least\") == 9",
            "lastSeen after firstSeen && secondsBetween(firstSeen, lastSeen) == 2",
            "hourOfDay(lastSeen, \"Europe/Paris\") == 11 && dayOfWeek(time, \"UTC\") == 6",
            "Math.max(priority, 2.5) == 2.5 && (home ? 1 : 2.0) == 1 && home == true",
            "getSid() == 100 && signature.gid == 1 && HIGH > LOW && name + 1 != name");
    StringBuilder drl = new StringBuilder("function boolean yes() { return true; }\n");
    for (int i = 0; i < tests.size(); i++) {
      drl.append(
          rule("holds" + i, "$a : SignatureGroup(countLastMinute == 3, " + tests.get(i) + ")"));
      drl.append(
          rule(
              "fails" + i,
              "$a : SignatureGroup(countLastMinute == 3, !yes() || !(" + tests.get(i) + "))"));
      drl.append(
          rule(
              "java" + i,
              "$a : SignatureGroup(countLastMinute == 3) eval("
                  + tests
                      .get(i)
                      .replace("this", "$a")
                      .replaceAll(
                          "(?<![\\w.\"])(countLastMinute|destination|subject|sid|classification|name|related|lastSeen|firstSeen|time|priority|home|getSid|signature)\\b",
                          "\\$a.$1")
                  + ")"));
    }
    fixture
        .file("all.drl", drl.toString())
        .file("lists/servers.txt", "# ours\n10.0.0.0/29 ; rack\r\n2001:db8::/48\n");
    fixture.file(
        "thresholds.yaml",
        "custom: {least: 9}\n"
            + "networks:\n"
            + "  10.0.0.0/8: {custom: {least: 5}}\n"
            + "assets:\n"
            + "  10.0.0.5: {custom.least: 3}\n");

    assertThat(fixture.burst(0, 3, "10.0.0.5", 22).verdicts())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, tests.size())
                .boxed()
                .flatMap(i -> Stream.of("2 holds" + i + " 10.0.0.5", "2 java" + i + " 10.0.0.5"))
                .toList());
  }

  @Test
  void anActionMayComputeAndItsTextsStayTexts() {
    String action =
        """
        int total = 0; String all = ""
        for (int i = 1; i <= 3; i++) { total += twice(i); }
        for (Signature s : $a.signatures) all += s.sid;
        var verdict = verdicts.raise("sum", $a).evidence("ports", List.of(1, 2));
        if ($a.destination == "10.0.0.5" && all == "100") verdict.severity(Severity.HIGH); else verdict.severity(LOW);
        verdict.message(String.format("%d %.1f ", total, 0.25 * $a.getCountLastMinute()) + "é \\\\u0022 \\"); end // insert(x) {destination_port}");
        """;
    fixture.file(
        "a.drl",
        "package x.y;\nimport org.netverdict.core.facts.AlertGroup;\n"
            + rule("sum", "$a : AlertGroup()", action)
            + "function int twice(int n) { return n * 2; }");

    Verdict verdict = fixture.burst(0, 1, "10.0.0.5", 2222).run().verdicts().get(0);

    assertThat(verdict.message()).isEqualTo("12 0.3 é \\u0022 \"); end // insert(x) 2222");
    assertThat(verdict.severity()).isEqualTo(Severity.HIGH);
    assertThat(verdict.analysis()).isEqualTo("custom");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t"})
  void aTableAsASpreadsheetSavesItTakesTheFirstRowOfEachOutcome(String separator) {
    String table =
        """
        \uFEFF"Our services, 2027; a draft"~~~~~
        When destinationPort~when countLastMinute >=~when destination~Outcome~severity~message
        22|2222~3~10.0.0.0/29~burst~High~"Many, ""quoted""; {countLastMinute}"
        ~~~~~
        1..1023~3~~burst~low~
        != 22~custom.many~list:servers~other~~
        """;
    fixture
        .file("t.csv", table.replace("~", separator).replace("\n", "\r\n"))
        .file("thresholds.yaml", "custom.many: 4")
        .file("lists/servers.txt", "10.0.0.9");
    fixture.burst(0, 5, "10.0.0.5", 22).burst(10, 5, "10.0.0.9", 80);

    assertThat(fixture.verdicts())
        .containsExactly("2 burst 10.0.0.5", "12 burst 10.0.0.9", "13 other 10.0.0.9");
    assertThat(fixture.run().verdicts().get(0).message()).isEqualTo("Many, \"quoted\"; 3");
  }

  @Test
  void exceptionsHideUntilTheyExpireAndAreCounted() {
    fixture
        .file("ssh.drl", SSH)
        .file(
            "exceptions.yaml",
            """
            - {rule: ssh, subject: 10.0.0.0/29, until: 2027-01-02T10:00:25Z, reason: audit}
            - {signature: 100, subject: 10.0.1.1, until: 2027-01-02, reason: noisy}
            - {signature: 101, reason: another signature}
            """);
    CompiledRules rules =
        fixture
            .burst(0, 30, "10.0.0.5", 22)
            .burst(0, 30, "10.0.1.1", 22)
            .burst(0, 30, "10.0.2.1", 22)
            .compile();

    assertThat(RuleFixture.brief(fixture.run(rules)))
        .containsExactly("19 ssh 10.0.2.1", "25 ssh 10.0.0.5");
    assertThat(IntStream.range(0, 3).mapToLong(rules::exemptionUses)).containsExactly(6L, 11L, 0L);
  }

  @Test
  void anExceptionForAPeerHidesOnlyWhatThatPeerAloneCaused() {
    fixture
        .file("a.drl", rule("two", "$a : AlertGroup(countLastMinute >= 2)"))
        .file("exceptions.yaml", "- {peer: 10.0.9.0/24, reason: our scanner}");
    fixture
        .alert(0, 1, "10.0.9.9", "10.0.0.5", 22)
        .alert(1, 1, "10.0.9.9", "10.0.0.5", 22)
        .alert(2, 1, "203.0.113.1", "10.0.0.5", 22);

    assertThat(fixture.verdicts()).containsExactly("2 two 10.0.0.5");
  }

  @Test
  void aSitesRowComesBeforeTheShippedOnesAndItsWordsAreChecked() {
    AlertType type = new AlertType(new Signature(1, 7, 1, "ET EXPLOIT overflow", "", 1));
    fixture
        .file("kinds.csv", "when sid,set kind,set weight\n7,probe,\"0,5\"\n")
        .compile()
        .prepare(List.of(type), null);

    assertThat(type.getKind()).isEqualTo("probe");
    assertThat(type.getWeight()).isEqualTo(0.5);
    assertThat(fixture.file("kinds.csv", "when sid,set kind\n7,Noise\n").problems())
        .isEqualTo("kinds.csv:2: no rule knows \"Noise\"; did you mean \"noise\"?");
  }

  @Test
  void aRuleWithAShippedNameTakesItsPlace() {
    RuleBook book =
        fixture
            .file(
                "a.drl",
                rule("Host is probed", "$a : HostSituation()", "verdicts.raise(\"probed\", $a);"))
            .compile()
            .book();

    assertThat(book.rules())
        .filteredOn(book::isSites)
        .extracting(rule -> rule.id().pack())
        .containsExactly("situation");
    assertThat(book.rules())
        .hasSameSizeAs(RuleFixture.COMPILER.compile(null, Map.of()).book().rules());
  }

  @Test
  void manyRulesShareFunctionsAndEachFiresOnItsOwnSignature() {
    String functions =
        "function boolean big(SignatureGroup g) { return g.countLastMinute >= two(); }\n"
            + "function int two() { return 2; }";
    fixture
        .file("functions.drl", functions)
        .file(
            "many.drl",
            IntStream.range(0, 300)
                .mapToObj(
                    sid -> rule("r" + sid, "$a : SignatureGroup(sid == " + sid + ", big(this))"))
                .collect(Collectors.joining()));
    fixture
        .alert(0, 250, "10.0.9.9", "10.0.0.5", 22)
        .alert(1, 250, "10.0.9.9", "10.0.0.5", 22)
        .alert(2, 7, "10.0.9.9", "10.0.0.5", 22);

    assertThat(fixture.verdicts()).containsExactly("1 r250 10.0.0.5");
  }

  @Test
  void whatOnlyTheCompilerFindsIsPlacedToo() {
    assertThat(fixture.file("a.drl", SSH + rule("b", "$a : AlertGroup()", "break;")).problems())
        .startsWith("a.drl:7: this rule cannot be compiled: break");
    assertThat(
            fixture
                .file("a.drl", SSH + "function int f(int n) {\n if (n > 0) { return 1; }\n}")
                .problems())
        .startsWith("a.drl:9: a function must end with \"return\"");
  }

  @Test
  void aRuleCanBeSwitchedOff() {
    fixture.file("ssh.drl", SSH).file("thresholds.yaml", "disabled: [ssh]");

    assertThat(fixture.burst(0, 30, "10.0.0.5", 22).verdicts()).isEmpty();
  }

  @Test
  void everyMistakeIsGivenAtOnceWithItsLine() {
    fixture
        .file(
            "a.drl",
            rule("a", "$a : AlertGroup(home,\n countLastMinut > 1)")
                + rule("b", "$a : AlertGrup()")
                + rule("c", "$a : AlertGroup(destinationPort = 22)")
                + rule("d", "$a : AlertGroup()", "verdicts.raise(\"d\", $b);")
                + rule("e", "$a : AlertGroup(destination == \"10.0.0\")")
                + rule("f", "$a : AlertGroup(countLastHour > thresholds.of(\"incidents.lapsed\"))"))
        .file("t.csv", "when destinationPort,outcome\n22,\"two\nlines\"\nssh,x\n")
        .file("thresholds.yaml", "incidents:\n  silent_seconds: -1\n  lapsed_secs: 3\n")
        .file("exception.yaml", "")
        .file("exceptions.yaml", "- {subject: 10.0.0.300, until: soon}");

    assertThat(fixture.problems().lines())
        .contains(
            "a.drl:4: AlertGroup has no field \"countLastMinut\"; did you mean"
                + " \"countLastMinute\"?",
            "a.drl:10: unknown fact \"AlertGrup\"; did you mean \"AlertGroup\"?",
            "a.drl:16: \"=\" does not compare; write \"==\", \">=\" or \"<=\"",
            "a.drl:24: nothing before this is named \"$b\"; did you mean \"$a\"?",
            "thresholds.yaml:2: incidents.silent_seconds: -1 is out of range; give a number from 0"
                + " to 2592000",
            "thresholds.yaml:3: unknown threshold \"incidents.lapsed_secs\"; did you mean"
                + " \"incidents.lapsed_seconds\"?",
            "exception.yaml: no file of this name is read; did you mean \"exceptions.yaml\"?",
            "exceptions.yaml:1: reason: a value is needed")
        .extracting(line -> line.substring(0, line.indexOf(": ")))
        .contains("a.drl:28", "a.drl:34", "t.csv:2", "t.csv:4")
        .hasSize(14);
  }
}
