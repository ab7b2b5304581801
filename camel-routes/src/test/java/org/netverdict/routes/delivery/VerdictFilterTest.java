package org.netverdict.routes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;

class VerdictFilterTest {
  private static final List<Verdict> ALL =
      List.of(
          Verdicts.of(1, Severity.HIGH, "attack", false),
          Verdicts.of(2, Severity.LOW, "ended", false),
          Verdicts.of(3, Severity.LOW, "normal", true));

  private static List<String> wanted(VerdictFilter filter) {
    return ALL.stream().filter(filter::wants).map(Verdict::outcome).toList();
  }

  @Test
  void quietOutcomesAreWantedOnlyWithAllOrByName() {
    assertThat(wanted(VerdictFilter.NOT_QUIET)).containsExactly("attack", "ended");
    assertThat(wanted(VerdictFilter.ALL)).containsExactly("attack", "ended", "normal");
    assertThat(wanted(new VerdictFilter(Severity.LOW, Set.of(), Set.of("ended", "normal"), false)))
        .containsExactly("ended", "normal");
  }

  @Test
  void everyPartOfAFilterMustHold() {
    Set<String> outcomes = Set.of("attack", "ended");
    assertThat(wanted(new VerdictFilter(Severity.HIGH, Set.of("ddos"), outcomes, true)))
        .containsExactly("attack");
    assertThat(wanted(new VerdictFilter(Severity.LOW, Set.of("scan"), outcomes, true))).isEmpty();
  }
}
