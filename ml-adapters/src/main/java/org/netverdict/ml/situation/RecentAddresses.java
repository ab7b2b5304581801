package org.netverdict.ml.situation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.netverdict.core.Address;

/**
 * A few addresses, each with the seconds at which it was first and last seen. The longest unseen
 * goes first.
 */
final class RecentAddresses {
  static final int CAPACITY = 16;
  private static final int SECOND_BITS = 40;
  private static final long SECOND_MASK = (1L << SECOND_BITS) - 1;
  private static final long MOST_MINUTES = 1 << 20;
  private static final long[] NONE = {};

  /** Each entry's hash above its second. A search reads only these, which are close together. */
  private long[] tags = NONE;

  private long[] halves = NONE;

  /** In how many minutes each entry was seen, above its first second. */
  private long[] firsts = NONE;

  RecentAddresses copy() {
    RecentAddresses copy = new RecentAddresses();
    if (tags.length > 0) {
      copy.tags = tags.clone();
      copy.halves = halves.clone();
      copy.firsts = firsts.clone();
    }
    return copy;
  }

  /** Fills in what a release that kept only the last second did not store. */
  void startAtLastSeen() {
    firsts = new long[tags.length];
    Arrays.setAll(firsts, at -> 1L << SECOND_BITS | second(at));
  }

  /** Notes the address, and tells whether it is new or was last seen before {@code since}. */
  boolean add(Address address, long second, long since) {
    return add(address, second, since, since);
  }

  /** Does the same. An address last seen before {@code forgotten} counts as first seen now. */
  boolean add(Address address, long second, long since, long forgotten) {
    int at = find(address);
    long run = 1L << SECOND_BITS | (second & SECOND_MASK);
    if (at >= 0 && second(at) >= forgotten) {
      long minutes = (firsts[at] >>> SECOND_BITS) + (second / 60 > second(at) / 60 ? 1 : 0);
      run =
          Math.min(minutes, MOST_MINUTES) << SECOND_BITS
              | Math.min(first(at), second & SECOND_MASK);
    }
    boolean isNew = at < 0 || second(at) < since;
    long latest = Math.max(second, at < 0 ? 0 : second(at));
    if (at < 0) {
      at = makeRoom();
      halves[2 * at] = address.high();
      halves[2 * at + 1] = address.low();
    }
    tags[at] = tag(address) | (latest & SECOND_MASK);
    firsts[at] = run;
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

  /** Tells whether the address was seen both since the one second and by the other. */
  boolean hasBetween(Address address, long since, long until) {
    int at = find(address);
    return at >= 0 && isBetween(at, since, until);
  }

  int countBetween(long since, long until) {
    int count = 0;
    for (int at = 0; at < tags.length; at++) {
      count += isBetween(at, since, until) ? 1 : 0;
    }
    return count;
  }

  /** Returns in how many minutes the address has been seen. */
  int minutes(Address address) {
    int at = find(address);
    return at < 0 ? 0 : (int) (firsts[at] >>> SECOND_BITS);
  }

  List<Address> since(long since) {
    return between(since, Long.MAX_VALUE);
  }

  List<Address> between(long since, long until) {
    List<Address> found = new ArrayList<>();
    for (int at = 0; at < tags.length; at++) {
      if (isBetween(at, since, until)) {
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
      firsts = Arrays.copyOf(firsts, tags.length);
      return tags.length - 1;
    }
    int oldest = 0;
    for (int at = 1; at < tags.length; at++) {
      oldest = second(at) < second(oldest) ? at : oldest;
    }
    return oldest;
  }

  private boolean isBetween(int at, long since, long until) {
    return second(at) >= since && first(at) <= until;
  }

  private long first(int at) {
    return firsts[at] & SECOND_MASK;
  }

  private long second(int at) {
    return tags[at] & SECOND_MASK;
  }

  private static long tag(Address address) {
    return (long) address.hashCode() << SECOND_BITS;
  }
}
