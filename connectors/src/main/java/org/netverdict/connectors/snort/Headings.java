package org.netverdict.connectors.snort;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Signatures;

/**
 * Remembers headings by their bytes. A log repeats a few thousand of them, so most lines are read
 * without making any text.
 */
final class Headings {
  private static final int MOST_BYTES = 16 << 20;
  private static final int OVERHEAD = 200;

  private static final class Key implements Comparable<Key> {
    byte[] bytes = new byte[0];
    int from;
    int to;

    Key point(byte[] content, int start, int end) {
      bytes = content;
      from = start;
      to = end;
      return this;
    }

    @Override
    public int hashCode() {
      return Bytes.hash(bytes, from, to);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && Arrays.equals(bytes, from, to, that.bytes, that.from, that.to);
    }

    @Override
    public int compareTo(Key that) {
      return Arrays.compare(bytes, from, to, that.bytes, that.from, that.to);
    }
  }

  private final Signatures signatures;
  private final Map<Key, Heading> known = new HashMap<>();
  private final Key probe = new Key();
  private int bytesHeld;

  Headings(Signatures signatures) {
    this.signatures = signatures;
  }

  Heading of(byte[] bytes, int from, int to) {
    Heading heading = known.get(probe.point(bytes, from, to));
    if (heading == null) {
      heading = Heading.parse(Bytes.text(bytes, from, to).replace("]: {", "] {"), signatures);
      bytesHeld += OVERHEAD + to - from;
      if (bytesHeld > MOST_BYTES) {
        known.clear();
        bytesHeld = 0;
      }
      known.put(new Key().point(Arrays.copyOfRange(bytes, from, to), 0, to - from), heading);
    }
    return heading;
  }
}
