package org.netverdict.core.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.CellOutcome;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.facts.Outcome;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.state.State;

/** Gives the correlation rules and a site's own the facts and outcomes of one second. */
final class Correlation {
  private final HostProfiles hosts;
  private final CellOutcomes cells;

  Correlation(Site site, State state, HostProfiles hosts) {
    this.hosts = hosts;
    this.cells = new CellOutcomes(site, state);
  }

  /** Returns the fact's own cell, else that of its subject's address, else empty text. */
  String cellOf(Fact fact) {
    return cells.of(fact);
  }

  /** Records an outcome for its cell, and fires no rule. */
  void record(DecidedFact decided) {
    if (stirsItsCell(decided)) {
      cells.judged(cells.of(decided.fact()), decided.fact(), requireNonNull(decided.ruling()));
    }
  }

  /** Records the outcomes, adds them and their hosts and cells to the facts, and fires. */
  List<Decision> fire(List<Fact> facts, List<DecidedFact> outcomes, Step step) {
    Set<Address> judged = new LinkedHashSet<>();
    Set<String> stirred = new LinkedHashSet<>();
    for (DecidedFact decided : outcomes) {
      Fact finding = decided.fact();
      Ruling ruling = requireNonNull(decided.ruling());
      String cell = cells.of(finding);
      if (!cell.isEmpty() && stirsItsCell(decided)) {
        cells.judged(cell, finding, ruling);
        stirred.add(cell);
      }
      facts.add(
          new Outcome(
              finding.subject(),
              finding.time(),
              ruling.analysis(),
              ruling.outcome(),
              ruling.severity(),
              decided.changed(),
              cell,
              finding));
      judged.add(finding.subject().address());
      finding.related().stream().filter(hosts::knows).forEach(judged::add);
    }
    judged.remove(null);
    if (step.rules().uses(Phase.CORRELATE, HostProfile.class)) {
      judged.forEach(address -> facts.add(step.profile(address)));
    }
    if (step.rules().uses(Phase.CORRELATE, CellOutcome.class)) {
      stirred.forEach(cell -> cells.describe(cell, step, facts));
    }
    return facts.isEmpty() ? List.of() : step.rules().fire(Phase.CORRELATE, facts, step);
  }

  private static boolean stirsItsCell(DecidedFact decided) {
    Ruling ruling = decided.ruling();
    return ruling != null && ruling.judgement() && (decided.changed() || !ruling.quiet());
  }
}
