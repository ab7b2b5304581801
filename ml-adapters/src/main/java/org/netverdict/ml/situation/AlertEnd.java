package org.netverdict.ml.situation;

import java.util.Objects;
import org.netverdict.core.Address;
import org.netverdict.core.facts.HostSituation;

/** One end of an alert, which is a home host. */
record AlertEnd(Address host, HostEntry entry, SignatureKind kind) {
  /** Identifies the triple of signature, source and destination among this host's. */
  long triple() {
    return (long) kind.hash() << 32
        | Integer.toUnsignedLong(31 * Objects.hashCode(entry.peer) + (entry.sent ? 1 : 0));
  }

  /** Tells whether this is a verdict on the host's traffic, and no sensor's alert. */
  boolean isTraffic() {
    return kind.signature().classification().equals(TrafficVerdicts.CLASS);
  }

  /** The sensor's own tactic comes before that of a rule, and that before the table's. */
  HostSituation.Cause asCause(Interpretation meaning, String observation) {
    boolean own = meaning.tactic().isEmpty() || !kind.signature().metadata().tactic().isEmpty();
    return new HostSituation.Cause(
        kind.signature(),
        entry.peer,
        entry.servicePort(),
        entry.count,
        entry.time,
        observation,
        own ? kind.tactic() : meaning.tactic(),
        meaning.weight(),
        meaning.reasons(),
        entry.isClient());
  }
}
