package org.netverdict.cluster;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * What a parcel of events says of its sender.
 *
 * @param sender a collector since its last start, or a partition
 * @param number rises with each of the sender's parcels, so that a repeat is known
 * @param reached the place before which the sender will send nothing more
 */
record Label(long sender, long number, long reached, Gait gait) {
  static final int BYTES = 3 * Long.BYTES + 1;

  /** By their numbers in a message. */
  private static final List<Gait> GAITS = List.of(Gait.AWAITED, Gait.LOOSE, Gait.PAUSED);

  /** How a sender goes on. */
  enum Gait {
    /**
     * It keeps up with the wall clock or works through a backlog, so others' events wait for it.
     */
    AWAITED,
    /** Its events are old, but it has no more yet. To wait for it would only delay the others. */
    LOOSE,
    /** Its inputs have paused, so the open second should be judged. */
    PAUSED
  }

  static Label read(ByteBuffer in) {
    return new Label(in.getLong(), in.getLong(), in.getLong(), GAITS.get(in.get()));
  }

  ByteBuffer writeTo(ByteBuffer out) {
    return out.putLong(sender).putLong(number).putLong(reached).put((byte) GAITS.indexOf(gait));
  }
}
