package org.netverdict.ml.ddos;

/** An attack that has ended: from its first second to the one after its last. */
public record PastAttack(long start, long end, double peakRate) {
  public boolean overlaps(long from, long to) {
    return start < to && from < end;
  }
}
