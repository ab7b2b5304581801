package org.netverdict.core.incident;

import java.util.List;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;

/**
 * The incidents that share an attacker or a compromised host.
 *
 * @param severity that of the worst
 * @param incidents in the order in which they opened
 * @param verdicts in the order of time; of a very large case, those of its worst incidents
 */
public record CaseStory(
    String id, Severity severity, List<Incident> incidents, List<Verdict> verdicts) {}
