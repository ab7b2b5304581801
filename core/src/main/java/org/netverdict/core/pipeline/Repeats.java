package org.netverdict.core.pipeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Makes one incident of a rule that keeps matching a subject. The incident is over when the rule
 * has been seen not to match and has been silent for a while, or has been silent for long.
 */
final class Repeats {
  private static final int CAPACITY = 500_000;
  private static final String LAPSED_SECONDS = "incidents.lapsed_seconds";
  private static final String SILENT_SECONDS = "incidents.silent_seconds";

  /**
   * One rule's run of matches on a subject. The fact is the type and key of the last that matched.
   */
  record Run(String incident, Severity severity, String fact, long lastMatch, boolean lapsed) {}

  static final class Runs {
    final Map<String, Run> byRule = new HashMap<>();
  }

  private final Store<Subject, Runs> store;
  private final Incidents incidents;

  Repeats(Site site, State state, Incidents incidents) {
    this.store =
        state.store(
            new StoreSpec<>("repeats", 1, Subject.class, Runs.class),
            CAPACITY,
            (subject, runs) -> site.isHome(subject));
    this.incidents = incidents;
  }

  /**
   * Returns the incident under which the decision is to be announced, or null if it is a repeat.
   */
  @Nullable String admit(Decision decision, Step step) {
    Fact fact = decision.fact();
    Map<String, Run> runs = store.edit(fact.subject(), unused -> new Runs()).byRule;
    String rule = decision.rule().name() + "\n" + decision.outcome();
    Run run = runs.get(rule);
    if (run != null
        && Math.abs(step.second() - run.lastMatch())
            > step.rules().thresholds().of(fact, run.lapsed() ? LAPSED_SECONDS : SILENT_SECONDS)) {
      run = null;
    }
    String incident = run == null ? incidents.incidentFor(decision) : run.incident();
    Severity announced =
        run != null && decision.level().compareTo(run.severity()) <= 0 ? run.severity() : null;
    runs.put(
        rule,
        new Run(
            incident,
            announced != null ? announced : decision.level(),
            identity(fact),
            step.second(),
            false));
    return announced == null ? incident : null;
  }

  /**
   * Notes the rules that were shown the fact which they last matched, and did not match it in this
   * step.
   */
  void noteLapses(List<Fact> facts, Step step) {
    if (store.size() == 0) {
      return;
    }
    for (Fact fact : facts) {
      if (store.get(fact.subject()) != null) {
        String identity = identity(fact);
        store
            .edit(fact.subject(), unused -> new Runs())
            .byRule
            .replaceAll((rule, run) ->
                run.lastMatch() != step.second() && run.fact().equals(identity)
                    ? new Run(run.incident(), run.severity(), run.fact(), run.lastMatch(), true)
                    : run);
      }
    }
  }

  private static String identity(Fact fact) {
    return fact.getClass().getSimpleName() + " " + fact.key();
  }
}
