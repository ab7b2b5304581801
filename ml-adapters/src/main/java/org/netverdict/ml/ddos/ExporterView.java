package org.netverdict.ml.ddos;

import org.netverdict.core.event.Flow;

/** What an exporter's records have shown about the exporter itself. */
final class ExporterView {
  private static final int TRIALS_A_MINUTE = 256;
  private static final int LEAST_TRIALS = 4;

  /** Of new conversations' flows, half find the other direction already there. */
  private static final float TWO_WAY_SHARE = 0.2f;

  final Coverage coverage = new Coverage();

  /** Whether a flow has had flags that no single packet has. */
  boolean wholeFlags;

  private boolean countsBothDirections;
  private float trials;
  private float matches;
  private long minute;
  private int trialsThisMinute;

  void startBatch(long second) {
    long now = Math.floorDiv(second, 60);
    if (now != minute) {
      minute = now;
      trialsThisMinute = 0;
      trials *= 0.9f;
      matches *= 0.9f;
    }
  }

  void see(Flow flow) {
    countsBothDirections |= flow.reversePackets > 0;
    wholeFlags |=
        flow.tcpFlags > 0 && (flow.tcpFlags & (Flow.SYN | Flow.PSH)) == (Flow.SYN | Flow.PSH);
  }

  /**
   * Tells whether one more connection is to be looked up, to see if both directions are exported.
   */
  boolean wantsTrial() {
    return trialsThisMinute < TRIALS_A_MINUTE;
  }

  /** Notes whether the other direction of a flow that must have one was seen. */
  void addTrial(boolean matched) {
    trialsThisMinute++;
    trials++;
    matches += matched ? 1 : 0;
  }

  /** Tells whether the answers to a flow would show in its records. */
  boolean seesBothDirections() {
    return countsBothDirections || (trials >= LEAST_TRIALS && matches >= TWO_WAY_SHARE * trials);
  }
}
