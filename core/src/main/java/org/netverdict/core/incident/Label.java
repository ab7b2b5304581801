package org.netverdict.core.incident;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;

/**
 * A person's word on a closed incident.
 *
 * @param confirmed whether it was closed as resolved, rather than as a false positive
 * @param from the event time of its first verdict
 * @param to that of its last
 */
public record Label(
    String incident,
    boolean confirmed,
    String rule,
    String analysis,
    String outcome,
    Subject subject,
    List<Address> attackers,
    Instant from,
    Instant to,
    String who,
    String reason) {

  /** Tells whether a verdict, perhaps of other rules, tells of the same thing. */
  public boolean covers(Verdict verdict) {
    return verdict.incident().equals(incident)
        || (verdict.analysis().equals(analysis)
            && verdict.subject().equals(subject)
            && !verdict.time().isBefore(from)
            && !verdict.time().isAfter(to));
  }
}
