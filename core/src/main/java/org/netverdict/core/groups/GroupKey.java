package org.netverdict.core.groups;

import java.util.Comparator;
import org.netverdict.core.Address;
import org.netverdict.core.event.Signature;

/** Names a group: a host, with a port, a signature's ids or, lacking those, its name. */
record GroupKey(Address host, long number, String name) implements Comparable<GroupKey> {
  private static final Comparator<GroupKey> ORDER =
      Comparator.comparing(GroupKey::host)
          .thenComparingLong(GroupKey::number)
          .thenComparing(GroupKey::name);

  static GroupKey of(Address host, Signature signature) {
    return new GroupKey(
        host,
        signature.gid() << 40 ^ signature.sid(),
        signature.sid() == 0 ? signature.name() : "");
  }

  @Override
  public int compareTo(GroupKey other) {
    return ORDER.compare(this, other);
  }
}
