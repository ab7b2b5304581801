package org.netverdict.routes.delivery;

import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;

/**
 * Which verdicts an output wants.
 *
 * @param analyses empty for all
 * @param outcomes empty for all
 * @param quietToo whether quiet outcomes are wanted, also where they are not named
 */
public record VerdictFilter(
    Severity leastSeverity, Set<String> analyses, Set<String> outcomes, boolean quietToo) {
  public static final VerdictFilter ALL = new VerdictFilter(Severity.LOW, Set.of(), Set.of(), true);
  public static final VerdictFilter NOT_QUIET =
      new VerdictFilter(Severity.LOW, Set.of(), Set.of(), false);

  static VerdictFilter from(Section settings) {
    return new VerdictFilter(
        settings.get("min_severity", Values.oneOf(Severity.class)).orElse(Severity.LOW),
        Set.copyOf(settings.list("analyses", VerdictFilter::analysis)),
        Set.copyOf(settings.list("outcomes", VerdictFilter::outcome)),
        settings.get("all", Values::flag).orElse(false));
  }

  public boolean wants(Verdict verdict) {
    return (outcomes.isEmpty()
            ? quietToo || !verdict.quiet()
            : outcomes.contains(verdict.outcome()))
        && verdict.severity().compareTo(leastSeverity) >= 0
        && (analyses.isEmpty() || analyses.contains(verdict.analysis()));
  }

  private static String analysis(String name) {
    Set<String> known = new TreeSet<>(List.of("correlation", "custom"));
    ServiceLoader.load(AnalysisType.class).forEach(type -> known.add(type.name()));
    if (!known.contains(name)) {
      throw new IllegalArgumentException(
          "unknown analysis " + Words.quoted(name) + Words.suggestion(name, known));
    }
    return name;
  }

  private static String outcome(String name) {
    if (name.contains(",")) {
      throw new IllegalArgumentException("write several outcomes as a list: [" + name + "]");
    }
    return name;
  }
}
