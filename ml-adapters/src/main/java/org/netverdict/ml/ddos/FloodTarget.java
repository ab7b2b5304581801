package org.netverdict.ml.ddos;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;

/** A host, or the /24 or /64 around one: a {@link Subject} that is cheap to make and compare. */
record FloodTarget(long high, long low, boolean network) implements Comparable<FloodTarget> {
  /** Returns the low half of the base of the network around an address. */
  static long networkLow(long high, long low) {
    return high == 0 && low >>> 32 == 0xffff ? low & ~0xffL : 0;
  }

  static long hash(long high, long low) {
    long mixed = (high * 0xC2B2AE3D27D4EB4FL + low) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    return mixed ^ mixed >>> 32;
  }

  Address address() {
    return new Address(high, low);
  }

  Subject subject() {
    return network ? Subject.of(Network.around(address())) : Subject.of(address());
  }

  /** Puts networks first, because an attack on one explains the traffic to its hosts. */
  @Override
  public int compareTo(FloodTarget other) {
    return network != other.network
        ? Boolean.compare(other.network, network)
        : address().compareTo(other.address());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FloodTarget that
        && low == that.low
        && high == that.high
        && network == that.network;
  }

  @Override
  public int hashCode() {
    return (int) hash(high, network ? ~low : low);
  }
}
