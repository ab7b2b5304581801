package org.netverdict.core.rule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.netverdict.core.Address;
import org.netverdict.core.Network;

/** A set of addresses as sorted ranges. An IPv4 range takes eight bytes. Immutable. */
final class AddressRanges {
  private static final long LOW_BITS = 0xffff_ffffL;

  private record Range(Address first, Address last) {}

  /** Collects ranges in any order. They may overlap. */
  static final class Builder {
    private final LongStream.Builder v4 = LongStream.builder();
    private final List<Range> v6 = new ArrayList<>();

    void add(Network network) {
      Address base = network.base();
      int free = (base.isV4() ? 32 : 128) - network.prefix();
      add(base, new Address(base.high() | ones(free - 64), base.low() | ones(free)));
    }

    void add(Address first, Address last) {
      if (first.isV4()) {
        v4.add(pack(first.low(), last.low()));
      } else {
        v6.add(new Range(first, last));
      }
    }

    private static long ones(int bits) {
      return bits <= 0 ? 0 : -1L >>> Math.max(0, 64 - bits);
    }
  }

  private final long[] v4;
  private final TreeMap<Address, Address> v6 = new TreeMap<>();

  AddressRanges(Builder builder) {
    long[] sorted = builder.v4.build().sorted().toArray();
    int size = 0;
    for (long range : sorted) {
      if (size > 0 && first(range) <= last(sorted[size - 1])) {
        sorted[size - 1] =
            pack(first(sorted[size - 1]), Math.max(last(range), last(sorted[size - 1])));
      } else {
        sorted[size++] = range;
      }
    }
    v4 = Arrays.copyOf(sorted, size);
    builder.v6.sort(Comparator.comparing(Range::first));
    for (Range range : builder.v6) {
      Address first = contains(range.first()) ? v6.lastKey() : range.first();
      v6.merge(first, range.last(), (one, other) -> one.compareTo(other) > 0 ? one : other);
    }
  }

  boolean contains(Address address) {
    if (!address.isV4()) {
      Map.Entry<Address, Address> range = v6.floorEntry(address);
      return range != null && range.getValue().compareTo(address) >= 0;
    }
    int at = Arrays.binarySearch(v4, pack(address.low(), LOW_BITS));
    return at >= 0 || (at < -1 && last(v4[-at - 2]) >= (address.low() & LOW_BITS));
  }

  /** Sets the bit of each /24 that holds an address of the set. */
  void markNetworks(BitSet networks) {
    for (long range : v4) {
      networks.set((int) (first(range) >>> 8), (int) (last(range) >>> 8) + 1);
    }
  }

  /** The sign is turned, so that ranges sort by their first address. */
  private static long pack(long first, long last) {
    return (first << 32 | (last & LOW_BITS)) ^ Long.MIN_VALUE;
  }

  private static long first(long range) {
    return (range ^ Long.MIN_VALUE) >>> 32;
  }

  private static long last(long range) {
    return range & LOW_BITS;
  }
}
