package org.netverdict.ml.situation;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;

/** Turns a verdict on a host's traffic into an alert from that host, for the table to classify. */
final class TrafficVerdicts {
  static final String CLASS = "netverdict-traffic";

  private TrafficVerdicts() {}

  /** Returns null for any other verdict. The priority is 1 for high, 2 for medium and 3 for low. */
  static @Nullable IdsAlert asAlert(Verdict verdict) {
    Address host = verdict.subject().address();
    if (!verdict.analysis().equals("traffic") || verdict.informational() || host == null) {
      return null;
    }
    int priority =
        switch (verdict.severity()) {
          case LOW -> 3;
          case MEDIUM -> 2;
          case HIGH, CRITICAL -> 1;
        };
    Signature signature =
        new Signature(0, 0, 0, "Traffic verdict: " + verdict.outcome(), CLASS, priority);
    Address peer = verdict.related().size() == 1 ? verdict.related().getFirst() : null;
    return new IdsAlert(
        verdict.time(),
        signature,
        host,
        -1,
        peer,
        -1,
        "",
        "",
        false,
        "",
        IdsAlert.Direction.TO_SERVER);
  }
}
