package org.netverdict.core.incident;

import java.util.List;
import org.netverdict.core.Verdict;

/**
 * All that is kept of an incident. Each list is in the order of time.
 *
 * @param history what people did, notes included
 * @param query finds the rest of its raw events in an ECS index, in Lucene's syntax
 */
public record IncidentDetail(
    Incident incident,
    List<Verdict> verdicts,
    List<Change> history,
    List<Action> actions,
    List<RawEvent> samples,
    String query) {}
