package org.netverdict.core.playbook;

import java.util.List;
import java.util.Set;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;

/**
 * What is done about some verdicts. An empty condition fits any.
 *
 * @param subjects the networks in which the verdict's subject must lie
 */
public record Playbook(
    String name,
    Set<String> analyses,
    Set<String> outcomes,
    Set<String> rules,
    List<Network> subjects,
    Severity leastSeverity,
    List<PlaybookStep> steps) {

  public boolean fits(Verdict verdict) {
    Address location = verdict.subject().location();
    return !verdict.closing()
        && verdict.severity().compareTo(leastSeverity) >= 0
        && (analyses.isEmpty() || analyses.contains(verdict.analysis()))
        && (outcomes.isEmpty() || outcomes.contains(verdict.outcome()))
        && (rules.isEmpty() || rules.contains(verdict.rule()))
        && (subjects.isEmpty()
            || (location != null
                && subjects.stream().anyMatch(network -> network.contains(location))));
  }
}
