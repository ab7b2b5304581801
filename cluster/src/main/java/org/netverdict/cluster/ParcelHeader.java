package org.netverdict.cluster;

import java.nio.ByteBuffer;
import java.util.List;
import org.netverdict.core.state.StoredAs;

/**
 * What a parcel of events says of its sender.
 *
 * @param sender a collector since its last start, or a partition
 * @param number rises with each of the sender's parcels, so that a repeat is known
 * @param reached the place before which the sender will send nothing more
 */
record ParcelHeader(long sender, long number, long reached, @StoredAs("gait") Readiness readiness) {
  static final int BYTES = 3 * Long.BYTES + 1;

  /** By their numbers in a message. */
  private static final List<Readiness> BY_NUMBER =
      List.of(Readiness.AWAITED, Readiness.LOOSE, Readiness.PAUSED);

  /** How a sender goes on. */
  enum Readiness {
    /**
     * It keeps up with the wall clock or works through a backlog, so others' events wait for it.
     */
    AWAITED,
    /** Its events are old, but it has no more yet. To wait for it would only delay the others. */
    LOOSE,
    /** Its inputs have paused, so the open second should be judged. */
    PAUSED
  }

  static ParcelHeader read(ByteBuffer in) {
    return new ParcelHeader(in.getLong(), in.getLong(), in.getLong(), BY_NUMBER.get(in.get()));
  }

  ByteBuffer writeTo(ByteBuffer out) {
    return out.putLong(sender)
        .putLong(number)
        .putLong(reached)
        .put((byte) BY_NUMBER.indexOf(readiness));
  }
}
