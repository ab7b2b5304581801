package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.function.Consumer;
import org.netverdict.core.event.Flow;

/**
 * The latest large flows to targets that were not yet watched. When a target comes under watch they
 * are folded after all, so that an attack made of a few long flows is measured whole.
 */
final class HeldFlows {
  /** A copy of a flow, and which of its two targets have yet to count it. */
  static final class Held {
    final Flow flow = new Flow();
    int exporter;
    long exportedMillis;
    boolean owedToHost;
    boolean owedToNetwork;
  }

  private static final int ROOM = 64;

  private final ArrayList<Held> ring = new ArrayList<>();
  private int next;

  /** Returns the slot of the oldest flow, to be overwritten. */
  Held claim() {
    if (ring.size() < ROOM) {
      ring.add(new Held());
    }
    Held held = ring.get(next);
    next = (next + 1) % ROOM;
    return held;
  }

  /** Hands over, once, the flows that are owed to the target. */
  void release(Target target, Consumer<Held> fold) {
    for (Held held : ring) {
      if ((target.network() ? held.owedToNetwork : held.owedToHost) && target.receives(held.flow)) {
        held.owedToNetwork &= !target.network();
        held.owedToHost &= target.network();
        fold.accept(held);
      }
    }
  }
}
