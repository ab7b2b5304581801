package org.netverdict.core.groups;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Signature;

/**
 * Names a group: a host, with a port, a signature's ids or, lacking those, its name. Flat, for
 * speed.
 */
record GroupKey(long high, long low, long number, String name) implements Comparable<GroupKey> {
  private static final Comparator<GroupKey> ORDER =
      Comparator.comparing(GroupKey::host)
          .thenComparingLong(GroupKey::number)
          .thenComparing(GroupKey::name);

  static GroupKey of(Address host, int port) {
    return new GroupKey(host.high(), host.low(), port, "");
  }

  static GroupKey of(Address host, Signature signature) {
    return new GroupKey(
        host.high(),
        host.low(),
        (signature.gid() << 40) ^ signature.sid(),
        signature.sid() == 0 ? signature.name() : "");
  }

  Address host() {
    return new Address(high, low);
  }

  @Override
  public int compareTo(GroupKey other) {
    return ORDER.compare(this, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GroupKey that
        && low == that.low
        && number == that.number
        && high == that.high
        && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    long mixed =
        ((high * 0xC2B2AE3D27D4EB4FL + low) * 0x165667B19E3779F9L + number + name.hashCode())
            * 0x9E3779B97F4A7C15L;
    return (int) (mixed >>> 32);
  }
}
