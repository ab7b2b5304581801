package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.rules.RuleFixture.rule;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.facts.AlertGroup;

class NamedConditionTest {
  private static final String BUSY =
      "function boolean busy(AlertGroup g, int times) { return g.countLastMinute >= times *"
          + " thresholds.of(g, 'custom.busy'); }\n";

  private RuleFixture fixture;

  @BeforeEach
  void open(@TempDir Path folder) {
    fixture =
        new RuleFixture(folder)
            .file("thresholds.yaml", "custom: {busy: 2}\nassets: {10.0.0.2: {custom: {busy: 3}}}");
  }

  @Test
  void aConditionReadsTheSubjectsThresholdsInTestsAndActions() {
    fixture.file(
        "a.drl",
        rule(
                "busy",
                "$a : AlertGroup(busySsh(this))",
                "verdicts.raise(busy($a, 2) ? 'twice' : 'once', $a);")
            + BUSY
            + "function boolean busySsh(AlertGroup g) { return g.destinationPort == 22 && busy(g,"
            + " 1); }");
    fixture.burst(0, 4, "10.0.0.1", 22).burst(0, 4, "10.0.0.2", 22).burst(0, 4, "10.0.0.3", 80);

    assertThat(fixture.verdicts())
        .containsExactly("1 once 10.0.0.1", "2 once 10.0.0.2", "3 twice 10.0.0.1");
    assertThat(fixture.compile().wanted(AlertGroup.class, "destinationPort").test(22)).isTrue();
    assertThat(fixture.compile().book().rules().getLast().thresholds())
        .containsExactly("custom.busy");
  }

  @Test
  void aSitesRuleMayCallTheShippedConditions() {
    fixture.file("a.drl", rule("a", "$a : PathFinding(slow(this))"));
    assertThat(fixture.compile().book().rules().getLast().thresholds())
        .containsExactly("spot.slow_speed");
  }

  @Test
  void aSitesFunctionOfTheSameNameIsItsOwn() {
    fixture.file(
        "a.drl",
        "function boolean slow(int n) { return n > 0 && (n == 2 || slow(n - 2)); }\n"
            + rule("even", "$a : AlertGroup(slow(countLastMinute))"));
    assertThat(fixture.burst(0, 3, "10.0.0.1", 22).verdicts()).containsExactly("1 even 10.0.0.1");
  }

  @Test
  void conditionsCannotMultiplyWithoutEnd() {
    StringBuilder text =
        new StringBuilder(BUSY + "function boolean f0(AlertGroup g) { return busy(g, 1); }\n");
    for (int n = 1; n < 40; n++) {
      text.append(
          "function boolean f%d(AlertGroup g) { return f%d(g) || f%2$d(g); }\n"
              .formatted(n, n - 1));
    }
    assertThat(fixture.file("a.drl", text.toString()).problems())
        .contains("is too long when it is written out");
  }
}
