package org.netverdict.core.incident;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;

/**
 * An incident as it stands. Its verdicts and history are in an {@link IncidentDetail}.
 *
 * @param id the {@code netverdict.incident} of its verdicts
 * @param caseId shared by the incidents of one attacker or compromised host; it changes when two
 *     cases turn out to be one
 * @param outcome of its worst verdict, the latest among equals; so are severity, rule and message
 * @param resolution null unless it is closed
 * @param assignee empty if there is none
 * @param opened the event time of its first verdict
 * @param updated the event time of its latest verdict
 * @param attackers the hostile peers that its verdicts name
 * @param signatures the first few that its verdicts name, each after its sid if that is known
 * @param verdicts how many it has had
 */
public record Incident(
    String id,
    String caseId,
    Subject subject,
    String analysis,
    String outcome,
    Severity severity,
    String rule,
    String message,
    Status status,
    @Nullable Resolution resolution,
    String assignee,
    Instant opened,
    Instant updated,
    List<Address> attackers,
    List<String> signatures,
    int verdicts) {

  /** How far people have got with it. */
  public enum Status {
    OPEN,
    ACKNOWLEDGED,
    CLOSED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Why it is closed. */
  public enum Resolution {
    /** A verdict ended it, and nobody has said whether it was real. */
    ENDED,
    RESOLVED,
    FALSE_POSITIVE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public boolean isClosed() {
    return status == Status.CLOSED;
  }
}
