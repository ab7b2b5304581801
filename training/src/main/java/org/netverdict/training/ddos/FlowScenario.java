package org.netverdict.training.ddos;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.event.FlowBatch;

/**
 * Some flow traffic with a known truth.
 *
 * @param before what is exported until the event starts
 * @param victim null if the event is harmless
 * @param spread whether it goes to many hosts of a network
 * @param rate of the flood, in packets per second; NaN if that is not known
 */
record FlowScenario(
    List<FlowBatch> before,
    List<FlowBatch> event,
    @Nullable Address victim,
    boolean spread,
    double rate) {
  /** The second in which the event starts, which opens a window. */
  static final long START = 1_800_000_000L;

  /** Tells whether a subject is the victim, or the network around it. */
  boolean isVictim(Subject subject) {
    return victim != null
        && (victim.equals(subject.address()) || Network.around(victim).equals(subject.network()));
  }
}
