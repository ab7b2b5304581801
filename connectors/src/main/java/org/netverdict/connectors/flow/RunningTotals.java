package org.netverdict.connectors.flow;

import java.util.LinkedHashMap;
import java.util.Map;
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
      long endMillis, long packets, long bytes, long reversePackets, long reverseBytes) {}

  private final Map<Key, Totals> latest = new LinkedHashMap<>();

  void subtractEarlier(Flow flow, String exporter) {
    Key key =
        new Key(
            exporter,
            flow.source(),
            flow.destination(),
            flow.sourcePort,
            flow.destinationPort,
            flow.protocol,
            flow.startMillis);
    Totals earlier = latest.remove(key);
    latest.put(
        key,
        new Totals(
            flow.endMillis, flow.packets, flow.bytes, flow.reversePackets, flow.reverseBytes));
    if (latest.size() > MOST_FLOWS) {
      latest.remove(latest.keySet().iterator().next());
    }
    if (earlier != null
        && earlier.endMillis() < flow.endMillis
        && earlier.packets() <= flow.packets) {
      flow.startMillis = earlier.endMillis();
      flow.packets = since(flow.packets, earlier.packets());
      flow.bytes = since(flow.bytes, earlier.bytes());
      flow.reversePackets = since(flow.reversePackets, earlier.reversePackets());
      flow.reverseBytes = since(flow.reverseBytes, earlier.reverseBytes());
    }
  }

  private static long since(long total, long earlier) {
    return earlier < 0 || total < earlier ? total : total - earlier;
  }
}
