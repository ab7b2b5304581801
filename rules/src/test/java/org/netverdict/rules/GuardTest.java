package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.rules.RuleFixture.rule;

import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Fault;
import org.netverdict.core.Results;

class GuardTest {
  private static final String SOUND = rule("sound", "$a : AlertGroup(destinationPort == 22)");

  private RuleFixture fixture;

  @BeforeEach
  void open(@TempDir Path folder) {
    fixture = new RuleFixture(folder);
  }

  static Stream<String> outside() {
    return Stream.of(
        "System.getProperty(\"user.dir\")",
        "java.lang.System.getenv()",
        "Runtime.getRuntime()",
        "new java.io.File(\"x\")",
        "Thread.currentThread()",
        "Class.forName(\"java.lang.String\")",
        "String.class",
        "$a.getClass()",
        "$a.class.classLoader",
        "$a.hashCode()",
        "$a.wait()",
        "\"x\".repeat(9)",
        "\"x\".chars()",
        "Integer.getInteger(\"x\")",
        "Boolean.getBoolean(\"x\")",
        "Math.random()",
        "Instant.now()",
        "HIGH.getDeclaringClass()",
        "$a.related.stream()",
        "$a.related.clear()",
        "thresholds.getClass()",
        "drools.getKieRuntime()",
        "kcontext.getRule()",
        "RuleBudget.swap(1)",
        "insert($a)",
        "update($a)");
  }

  @ParameterizedTest
  @MethodSource("outside")
  void whatIsNotOnTheListIsRefusedWhereverItStands(String code) {
    fixture
        .file("condition.drl", rule("a", "$a : AlertGroup(" + code + " != null)"))
        .file("eval.drl", rule("b", "$a : AlertGroup() eval(" + code + " != null)"))
        .file("from.drl", rule("c", "$a : AlertGroup() String() from " + code))
        .file("action.drl", rule("d", "$a : AlertGroup()", code + ";"))
        .file("function.drl", "function void f(AlertGroup $a) {\n" + code + "; }");

    assertThat(fixture.problems().lines().map(line -> line.substring(0, line.indexOf(": "))))
        .containsExactlyInAnyOrder(
            "condition.drl:3", "eval.drl:3", "from.drl:3", "action.drl:5", "function.drl:2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import java.io.File",
        "import static java.lang.System.*",
        "import function java.lang.System.exit",
        "global java.util.List things",
        "declare Thing name : String = \"x\" end",
        "query all AlertGroup() end",
        "function java.io.File f() { return null; }",
        "rule a timer (int: 1s) when $a : AlertGroup() then end",
        "rule a salience (Math.abs(1)) when $a : AlertGroup() then end",
        "rule a when $a : java.io.File() then end",
        "rule a when $a : AlertGroup() then \\u0053ystem.gc(); end",
        "rule a when $a : AlertGroup() then modify($a) { } end",
        "rule a when $a : AlertType() then $a.setKind(\"noise\"); end",
        "rule a when $a : AlertGroup() then verdicts.failed(null); end",
        "rule a when $a : AlertGroup() then verdicts.raise(\"a\", $a).toVerdict(\"\", \"\"); end",
        "rule a when $a : AlertGroup() then String s = String.format(\"%999999999d\", 1); end"
      })
  void soIsEveryOtherKindOfDeclaration(String drl) {
    assertThat(fixture.file("a.drl", "\n" + drl).problems()).startsWith("a.drl:2: ");
  }

  @Test
  void aTablesCellsAreValuesAndItsHeadersFields() {
    fixture
        .file("a.csv", "when AlertGroup.class,outcome\nx,y")
        .file("b.csv", "when destinationPort,outcome\nMath.abs(22),y");

    assertThat(fixture.problems()).contains("a.csv:1: ", "b.csv:2: ");
  }

  @Test
  void deepNestingIsRefusedWithoutExhaustingTheStack() {
    assertThat(
            fixture
                .file("a.drl", rule("a", "$a : AlertGroup(" + "(".repeat(50_000) + ")"))
                .problems())
        .contains("a.drl:3: this is nested too deeply");
  }

  @Test
  void runawaysAreStoppedAndNamedWhileOtherRulesGoOn() {
    String group = "$a : AlertGroup()";
    fixture.file(
        "a.drl",
        "function int deep(int n) { return deep(n + 1); }\n"
            + rule("loop", group, "while (true) { }")
            + rule("recursion", group, "deep(0);")
            + rule("doubling", group, "String s = \"x\"; for (;;) { s = s + s; }")
            + rule("flood", group, "for (;;) { verdicts.raise(\"flood\", $a); }")
            + SOUND
            + rule("regex", "$a : SignatureGroup(name + name + name matches \"((.*)*.*){12}\\1x\")")
            + rule(
                "silent regex",
                "$a : SignatureGroup(\"\" matches \"" + "(a?|b?)".repeat(60) + "x\")")
            + rule(
                "product",
                "$a : AlertGroup() AlertGroup() AlertGroup() AlertGroup() AlertGroup(countLastHour"
                    + " > $a.countLastHour + 9)"));
    IntStream.range(0, 80)
        .forEach(
            n -> fixture.alert(n / 40, 100, "203.0.113.1", "10.0.0." + n, n % 40 == 0 ? 22 : 80));

    Results results = fixture.run();

    assertThat(RuleFixture.brief(results)).containsExactly("0 sound 10.0.0.0", "1 sound 10.0.0.40");
    assertThat(results.faults())
        .allMatch(fault -> fault.reason().contains("stopped") && fault.culprit().contains("a.drl:"))
        .extracting(fault -> fault.culprit().split("\"", -1)[1])
        .containsExactlyInAnyOrder(
            "loop", "recursion", "doubling", "flood", "regex", "silent regex", "product");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (int i = 0; ; i++) { d.evidence(\"e\" + i, text + i); }",
        "for (int i = 0; ; i++) { d.evidence(\"e\" + i, $a.evidence()); }",
        "int n = 0; while (true) { if ($a.name matches \"(?i).*e.*t.*e.*r.*zzz.*\") { n++; } }",
        "while (true) { String upper = text.toUpperCase(); }",
        "while (true) { int at = text.indexOf(text.substring(8000) + \"y\"); }",
        "while (true) { boolean in = $a.related contains \"10.9.9.9\"; }",
        "hold(text);"
      })
  void oneBudgetCoversAllWorkAndMemory(String code) {
    String start =
        "String text = \"x\"; while (text.length() < 16000) { text = text + text; }\n"
            + "Decision d = verdicts.raise(\"endless\", $a);\n";
    fixture.file(
        "a.drl",
        "function void hold(String text) { String copy = text.toUpperCase(); hold(copy); }\n"
            + rule("endless", "$a : SignatureGroup()", start + code)
            + SOUND);

    Results results = fixture.alert(0, 1, "203.0.113.1", "10.0.0.1", 22).run();

    assertThat(RuleFixture.brief(results)).containsExactly("0 sound 10.0.0.1");
    assertThat(results.faults())
        .singleElement()
        .satisfies(fault -> assertThat(fault.toString()).contains("endless", "is stopped"));
  }

  @Test
  void matchesThatEachEndShareTheirRulesBudget() {
    fixture.file(
        "a.drl", rule("slow", "$a : AlertGroup()", "for (int i = 0; i < 500000; i++) { }") + SOUND);
    IntStream.range(0, 200).forEach(n -> fixture.alert(0, 1, "203.0.113.1", "10.0.0." + n, 22));

    Results results = fixture.run();

    assertThat(results.verdicts()).hasSize(200);
    assertThat(results.faults())
        .singleElement()
        .satisfies(fault -> assertThat(fault.toString()).contains("slow", "is stopped"));
  }

  @Test
  void aRuleThatThrowsCostsOnlyThatMatch() {
    fixture.file(
        "a.drl",
        rule("condition", "$a : AlertGroup(related[destinationPort - 22].v4)")
            + rule(
                "action",
                "$a : AlertGroup()",
                "verdicts.raise(\"action\", $a).evidence(\"x\", 1 / ($a.destinationPort - 22));")
            + SOUND);

    Results results =
        fixture
            .alert(0, 1, "203.0.113.1", "10.0.0.1", 22)
            .alert(0, 1, "203.0.113.1", "10.0.0.2", 80)
            .run();

    assertThat(RuleFixture.brief(results))
        .containsExactlyInAnyOrder("0 condition 10.0.0.1", "0 sound 10.0.0.1", "0 action 10.0.0.2");
    assertThat(results.faults())
        .extracting(Fault::subject)
        .containsExactlyInAnyOrder("10.0.0.1", "10.0.0.2");
  }
}
