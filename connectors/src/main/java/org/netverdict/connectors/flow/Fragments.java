package org.netverdict.connectors.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Flow;
import org.netverdict.core.format.Reading;

/** Joins the IP fragments of export datagrams that were larger than the link's MTU. */
final class Fragments {
  private static final int MOST_OPEN = 64;
  private static final int LONGEST = 65_535;

  private record Key(long sourceHigh, long sourceLow, int id) {}

  private static final class Partial {
    byte[] data = new byte[0];
    final BitSet filled = new BitSet();
    int length = -1;
  }

  private final Map<Key, Partial> open = new LinkedHashMap<>();
  private final Reading reading;

  Fragments(Reading reading) {
    this.reading = reading;
  }

  /** Returns the whole UDP datagram, header included, once this fragment completes it. */
  byte @Nullable [] add(Capture.Packet packet, Flow headers, Frame frame) {
    int length = Math.min(packet.end(), frame.packetEnd) - frame.transportAt;
    int end = frame.fragmentOffset + length;
    if (length <= 0 || end > LONGEST) {
      return null;
    }
    Key key = new Key(headers.sourceHigh, headers.sourceLow, frame.fragmentId);
    if (!open.containsKey(key)) {
      reading.skip("incomplete fragmented datagram", 1);
      if (open.size() == MOST_OPEN) {
        open.remove(open.keySet().iterator().next());
      }
    }
    Partial partial = open.computeIfAbsent(key, _ -> new Partial());
    partial.data = Arrays.copyOf(partial.data, Math.max(end, partial.data.length));
    System.arraycopy(packet.data(), frame.transportAt, partial.data, frame.fragmentOffset, length);
    partial.filled.set(frame.fragmentOffset, end);
    if (!frame.moreFragments) {
      partial.length = end;
    }
    if (partial.filled.nextClearBit(0) != partial.length) {
      return null;
    }
    open.remove(key);
    reading.skip("incomplete fragmented datagram", -1);
    return partial.data;
  }
}
