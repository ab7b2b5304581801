package org.netverdict.connectors.flow;

import java.util.HashSet;
import java.util.Set;
import org.netverdict.core.event.Flow;
import org.netverdict.core.format.Reading;

/** Says once, in the input's account, which floods an exporter's records cannot show. */
public final class ExporterGaps {
  private static final int MOST_NAMED = 20;

  /** A flow of this many packets that differ in size is a connection, which has flags. */
  private static final int CONNECTION_PACKETS = 10;

  private final Reading reading;
  private final Set<String> withoutFlags = new HashSet<>();
  private final Set<String> withoutPackets = new HashSet<>();

  public ExporterGaps(Reading reading) {
    this.reading = reading;
  }

  /** Looks at one record. The exporter's name is empty if the input gives none. */
  public void check(Flow flow, String exporter) {
    if (flow.tcpFlags <= 0
        && flow.protocol == Flow.TCP
        && (flow.tcpFlags < 0
            || (flow.packets >= CONNECTION_PACKETS && flow.bytes % flow.packets != 0))) {
      name(
          withoutFlags,
          exporter,
          " gives no TCP flags, so only flows of one or two small packets count as a SYN flood, and"
              + " floods of ACKs or connections cannot be told apart; export the flags");
    }
    if (flow.packets < 0 && flow.bytes > 0) {
      name(
          withoutPackets,
          exporter,
          " gives no packet counts, so rates are estimated from bytes, and floods of small packets"
              + " may be missed; export the counts");
    }
  }

  private void name(Set<String> named, String exporter, String gap) {
    if (named.size() < MOST_NAMED && named.add(exporter)) {
      reading.assume((exporter.isEmpty() ? "the exporter" : "exporter " + exporter) + gap);
    }
  }
}
