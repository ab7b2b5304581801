package org.netverdict.connectors.flow;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/**
 * Turns the running totals of a flow that is exported again into what it added since the last time.
 */
final class RunningTotals {
  private static final int MOST_FLOWS = 100_000;

  private record Key(
      String exporter,
      @Nullable Address source,
      @Nullable Address destination,
      int sourcePort,
      int destinationPort,
      int protocol,
      long startMillis) {}

  private record Totals(
      long endMillis, long packets, long bytes, long reversePackets, long reverseBytes) {
    static Totals of(Flow flow) {
      return new Totals(
          flow.endMillis, flow.packets, flow.bytes, flow.reversePackets, flow.reverseBytes);
    }

    Totals plus(Flow flow) {
      return new Totals(
          flow.endMillis,
          packets + flow.packets,
          bytes + flow.bytes,
          reversePackets + flow.reversePackets,
          reverseBytes + flow.reverseBytes);
    }
  }

  private final SequencedMap<Key, Totals> latest = new LinkedHashMap<>();

  /** For a record that states all of its flow so far. */
  void subtractEarlier(Flow flow, String exporter) {
    Totals earlier = replace(keyOf(flow, exporter), Totals.of(flow));
    if (earlier != null
        && earlier.endMillis() < flow.endMillis
        && earlier.packets() <= flow.packets) {
      subtract(flow, earlier);
    }
  }

  /** For a firewall's update, which states what is new but repeats the connection's start. */
  void addUpdate(Flow flow, String exporter) {
    Key key = keyOf(flow, exporter);
    Totals earlier = latest.get(key);
    replace(key, earlier == null ? Totals.of(flow) : earlier.plus(flow));
    if (earlier != null) {
      flow.startMillis = Math.min(earlier.endMillis(), flow.endMillis);
    }
  }

  /** For a firewall's teardown, which states the total of the updates and of what followed. */
  void subtractUpdates(Flow flow, String exporter) {
    Totals updates = latest.remove(keyOf(flow, exporter));
    if (updates != null) {
      Totals stated = Totals.of(flow);
      subtract(flow, updates);
      flow.repeatedPackets = stated.packets() - flow.packets;
      flow.repeatedBytes = stated.bytes() - flow.bytes;
    }
  }

  private static Key keyOf(Flow flow, String exporter) {
    return new Key(
        exporter,
        flow.source(),
        flow.destination(),
        flow.sourcePort,
        flow.destinationPort,
        flow.protocol,
        flow.startMillis);
  }

  private @Nullable Totals replace(Key key, Totals totals) {
    Totals earlier = latest.remove(key);
    latest.put(key, totals);
    if (latest.size() > MOST_FLOWS) {
      latest.pollFirstEntry();
    }
    return earlier;
  }

  private static void subtract(Flow flow, Totals earlier) {
    flow.startMillis = Math.min(earlier.endMillis(), flow.endMillis);
    flow.packets = since(flow.packets, earlier.packets());
    flow.bytes = since(flow.bytes, earlier.bytes());
    flow.reversePackets = since(flow.reversePackets, earlier.reversePackets());
    flow.reverseBytes = since(flow.reverseBytes, earlier.reverseBytes());
  }

  private static long since(long total, long earlier) {
    return earlier < 0 || total < earlier ? total : total - earlier;
  }
}
