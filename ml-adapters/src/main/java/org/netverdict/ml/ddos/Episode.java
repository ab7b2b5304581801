package org.netverdict.ml.ddos;

/** An attack that has ended: from its first second to the one after its last. */
record Episode(long start, long end, double peakRate) {
  boolean overlaps(long from, long to) {
    return start < to && from < end;
  }
}
