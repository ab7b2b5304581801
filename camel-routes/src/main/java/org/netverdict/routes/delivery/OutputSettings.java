package org.netverdict.routes.delivery;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;
import org.netverdict.routes.Kinds;

/**
 * One of the configured outputs.
 *
 * @param kind the key that picked the output
 * @param analyses empty for all
 * @param all whether quiet outcomes are wanted too
 * @param notifies whether it reaches people, so that each verdict is recorded as sent at once
 * @param mostPerMinute the limit on notifications, or 0 for none
 */
public record OutputSettings(
    String name,
    String kind,
    Output output,
    Severity leastSeverity,
    Set<String> analyses,
    boolean all,
    boolean notifies,
    int mostPerMinute) {
  private static final int NOTIFICATIONS_PER_MINUTE = 20;

  /** Reads every output, reporting mistakes to the section. */
  public static List<OutputSettings> all(Section outputs, List<OutputType> types) {
    Map<String, OutputType> byKey = new TreeMap<>();
    types.forEach(type -> byKey.put(type.key(), type));
    List<OutputSettings> all = new ArrayList<>();
    for (String name : outputs.keys()) {
      Kinds.pick(outputs, name, byKey.keySet())
          .map(byKey::get)
          .ifPresent(type -> all.add(read(name, type, outputs.section(name))));
    }
    return all;
  }

  boolean wants(Verdict verdict) {
    return (all || !verdict.quiet())
        && verdict.severity().compareTo(leastSeverity) >= 0
        && (analyses.isEmpty() || analyses.contains(verdict.analysis()));
  }

  private static OutputSettings read(String name, OutputType type, Section settings) {
    return new OutputSettings(
        name,
        type.key(),
        type.configure(settings),
        settings.get("min_severity", Values.oneOf(Severity.class)).orElse(Severity.LOW),
        Set.copyOf(settings.list("analyses", OutputSettings::analysis)),
        settings.get("all", Values::flag).orElse(false),
        type.notifies(),
        type.notifies()
            ? settings
                .get("max_per_minute", Values.integer(0, 100_000))
                .orElse(NOTIFICATIONS_PER_MINUTE)
            : 0);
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
}
