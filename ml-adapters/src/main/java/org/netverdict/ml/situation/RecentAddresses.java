package org.netverdict.ml.situation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.netverdict.core.Address;

/**
 * A few addresses, each with the second at which it was last seen. The longest unseen goes first.
 */
final class RecentAddresses {
  static final int CAPACITY = 16;
  private static final int SECOND_BITS = 40;
  private static final long SECOND_MASK = (1L << SECOND_BITS) - 1;
  private static final long[] NONE = {};

  /** Each entry's hash above its second. A search reads only these, which are close together. */
  private long[] tags = NONE;

  private long[] halves = NONE;

  /** Notes the address, and tells whether it is new or was last seen before {@code since}. */
  boolean add(Address address, long second, long since) {
    int at = find(address);
    boolean isNew = at < 0 || second(at) < since;
    long latest = Math.max(second, at < 0 ? 0 : second(at));
    if (at < 0) {
      at = makeRoom();
      halves[2 * at] = address.high();
      halves[2 * at + 1] = address.low();
    }
    tags[at] = tag(address) | (latest & SECOND_MASK);
    return isNew;
  }

  boolean has(Address address, long since) {
    int at = find(address);
    return at >= 0 && second(at) >= since;
  }

  /** Counts the addresses seen since then, with this one among them. */
  int countWith(Address address, long since) {
    int count = has(address, since) ? 0 : 1;
    for (int at = 0; at < tags.length; at++) {
      count += second(at) >= since ? 1 : 0;
    }
    return count;
  }

  List<Address> since(long since) {
    List<Address> found = new ArrayList<>();
    for (int at = 0; at < tags.length; at++) {
      if (second(at) >= since) {
        found.add(new Address(halves[2 * at], halves[2 * at + 1]));
      }
    }
    Collections.sort(found);
    return found;
  }

  private int find(Address address) {
    long tag = tag(address);
    for (int at = 0; at < tags.length; at++) {
      if ((tags[at] & ~SECOND_MASK) == tag
          && halves[2 * at] == address.high()
          && halves[2 * at + 1] == address.low()) {
        return at;
      }
    }
    return -1;
  }

  private int makeRoom() {
    if (tags.length < CAPACITY) {
      tags = Arrays.copyOf(tags, tags.length + 1);
      halves = Arrays.copyOf(halves, 2 * tags.length);
      return tags.length - 1;
    }
    int oldest = 0;
    for (int at = 1; at < tags.length; at++) {
      oldest = second(at) < second(oldest) ? at : oldest;
    }
    return oldest;
  }

  private long second(int at) {
    return tags[at] & SECOND_MASK;
  }

  private static long tag(Address address) {
    return (long) address.hashCode() << SECOND_BITS;
  }
}
