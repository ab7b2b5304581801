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
  private static final int WIDTH = 3;

  /** Each entry's high half, low half and second, in one array because hosts are many. */
  private long[] entries = new long[0];

  /** Notes the address, and tells whether it is new or was last seen before {@code since}. */
  boolean add(Address address, long second, long since) {
    int oldest = 0;
    for (int at = 0; at < entries.length; at += WIDTH) {
      if (entries[at + 1] == address.low() && entries[at] == address.high()) {
        boolean lapsed = entries[at + 2] < since;
        entries[at + 2] = Math.max(second, entries[at + 2]);
        return lapsed;
      }
      if (entries[at + 2] < entries[oldest + 2]) {
        oldest = at;
      }
    }
    if (entries.length < CAPACITY * WIDTH) {
      oldest = entries.length;
      entries = Arrays.copyOf(entries, oldest + WIDTH);
    }
    entries[oldest] = address.high();
    entries[oldest + 1] = address.low();
    entries[oldest + 2] = second;
    return true;
  }

  boolean has(Address address, long since) {
    for (int at = 0; at < entries.length; at += WIDTH) {
      if (entries[at + 1] == address.low() && entries[at] == address.high()) {
        return entries[at + 2] >= since;
      }
    }
    return false;
  }

  /** Counts the addresses seen since then, with this one among them. */
  int countWith(Address address, long since) {
    int count = has(address, since) ? 0 : 1;
    for (int at = 0; at < entries.length; at += WIDTH) {
      count += entries[at + 2] >= since ? 1 : 0;
    }
    return count;
  }

  List<Address> since(long since) {
    List<Address> found = new ArrayList<>();
    for (int at = 0; at < entries.length; at += WIDTH) {
      if (entries[at + 2] >= since) {
        found.add(new Address(entries[at], entries[at + 1]));
      }
    }
    Collections.sort(found);
    return found;
  }
}
