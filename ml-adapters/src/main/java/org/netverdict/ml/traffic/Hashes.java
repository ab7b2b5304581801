package org.netverdict.ml.traffic;

/** Hashes addresses that are held as two longs. */
final class Hashes {
  private Hashes() {}

  static long of(long high, long low) {
    long mixed = (high * 0xC2B2AE3D27D4EB4FL + low) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }
}
