package org.netverdict.core.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Makes one incident of a rule that keeps matching a subject. The incident is over when the rule
 * has been seen not to match and has been silent for a while, or has been silent for long.
 */
final class Repeats {
  private static final int CAPACITY = 500_000;
  private static final int MOST_RUNS = 64;
  private static final String LAPSED_SECONDS = "incidents.lapsed_seconds";
  private static final String SILENT_SECONDS = "incidents.silent_seconds";

  /** A subject's runs of the last day, by rule and outcome, each list in the order of arrival. */
  static final class Runs {
    final Map<String, List<MatchRun>> byRule = new HashMap<>();
  }

  private final Store<Subject, Runs> store;
  private final Function<Decision, String> incidents;

  /** The function names the incident of a run that a decision starts. */
  Repeats(Site site, State state, Function<Decision, String> incidents) {
    this.store =
        state.store(
            new StoreSpec<>("repeats", 2, Subject.class, Runs.class),
            CAPACITY,
            (subject, _) -> site.isHome(subject));
    this.incidents = incidents;
  }

  /** Counts a match, and returns its run if the decision is to be announced. */
  @Nullable MatchRun admit(Decision decision, Step step) {
    long second = Math.min(step.second(), decision.fact().time().getEpochSecond());
    return admit(decision, second, MatchRun.of(decision.fact(), second), step.rules().thresholds());
  }

  /** The same for a decision of that second, whose matches are known to span a whole run. */
  @Nullable MatchRun admit(
      Decision decision, long second, MatchRun matches, Thresholds thresholds) {
    Fact fact = decision.fact();
    List<MatchRun> runs =
        store
            .edit(fact.subject(), _ -> new Runs())
            .byRule
            .computeIfAbsent(
                decision.rule().name() + "\n" + decision.outcome(), _ -> new ArrayList<>(1));
    MatchRun run = null;
    for (int i = runs.size() - 1; i >= 0 && run == null; i--) {
      MatchRun known = runs.get(i);
      if (reaches(known, matches.firstMatch, fact, thresholds)
          && reaches(matches, known.firstMatch, fact, thresholds)) {
        run = known;
      }
    }
    if (run == null) {
      runs.removeIf(old -> old.lastMatch < second - Step.HORIZON_SECONDS);
      runs.subList(0, Math.max(0, runs.size() + 1 - MOST_RUNS)).clear();
      run = MatchRun.of(fact, second);
      run.incident = incidents.apply(decision);
      runs.add(run);
    }
    run.join(matches);
    return run.announce(decision.level(), second) ? run : null;
  }

  /** Notes the rules that were shown the fact which they last matched, and did not match it. */
  void noteLapses(List<Fact> facts, Step step) {
    if (store.size() == 0) {
      return;
    }
    for (Fact fact : facts) {
      if (store.get(fact.subject()) != null && !step.isPast(fact.time())) {
        String identity = MatchRun.identity(fact);
        for (List<MatchRun> runs : store.edit(fact.subject(), _ -> new Runs()).byRule.values()) {
          for (MatchRun run : runs) {
            run.lapsed |= !run.lapsed && run.lastMatch < step.second() && run.fact.equals(identity);
          }
        }
      }
    }
  }

  /** Tells whether a match in that second would not be after the run's end. */
  private static boolean reaches(MatchRun run, long second, Fact fact, Thresholds thresholds) {
    // Ports that one scan found opened are no news, however often the host is shown.
    if (!run.lapsed
        && fact instanceof HostProfile host
        && !host.openedPorts().isEmpty()
        && second > run.lastMatch
        && second == host.time().getEpochSecond()
        && requireNonNull(host.scannedAt()).getEpochSecond() <= run.lastMatch) {
      return true;
    }
    return second <= run.lastMatch
        || second - run.lastMatch
            <= thresholds.of(fact, run.lapsed ? LAPSED_SECONDS : SILENT_SECONDS);
  }
}
