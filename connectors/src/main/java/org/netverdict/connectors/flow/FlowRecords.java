package org.netverdict.connectors.flow;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/**
 * Makes a flow of a NetFlow v9 or IPFIX record, whichever of the many elements its exporter chose.
 */
final class FlowRecords {
  private static final long NONE = Long.MIN_VALUE;
  private static final long LATEST_MILLIS = 1000L << 33;
  private static final long NTP_TO_UNIX_SECONDS = 2_208_988_800L;

  private static final int EGRESS = 1;
  private static final int FLOW_DELETED = 2;
  private static final int FLOW_UPDATED = 5;

  private final Flow flow = new Flow();
  private final Frame frame = new Frame();
  private final RunningTotals totals = new RunningTotals();

  /**
   * Returns the one holder, filled from the record under the cursor.
   *
   * @param system the rates that hold where the record's own domain has announced none
   */
  Flow read(
      Layout record,
      Exporter.DataSet set,
      Exporter exporter,
      @Nullable Sampling system,
      Exporters.Name name) {
    endpoints(record);
    times(record, set, exporter);
    long rate = exporter.sampling.of(record, set.templateId);
    flow.samplingRate =
        name.rateOr(rate == 0 && system != null ? system.of(record, set.templateId) : rate);
    flow.packets =
        counter(record, Element.PACKETS, Element.TOTAL_PACKETS, Element.INITIATOR_PACKETS);
    flow.bytes = counter(record, Element.BYTES, Element.TOTAL_BYTES, Element.INITIATOR_BYTES);
    flow.reversePackets = counter(record, Element.REVERSE_PACKETS, Element.REVERSE_TOTAL_PACKETS);
    flow.reverseBytes = counter(record, Element.REVERSE_BYTES, Element.REVERSE_TOTAL_BYTES);
    flow.repeatedPackets = flow.repeatedBytes = 0;
    if (!record.has(Element.BYTES)) {
      unusualCounters(record, name);
    }
    return flow;
  }

  private void unusualCounters(Layout record, Exporters.Name name) {
    long event = record.has(Element.INITIATOR_BYTES) ? record.get(Element.FIREWALL_EVENT) : -1;
    if (event == FLOW_UPDATED) {
      totals.addUpdate(flow, name.text());
    } else if (event == FLOW_DELETED) {
      totals.subtractUpdates(flow, name.text());
    } else if (record.has(Element.TOTAL_PACKETS) && !record.has(Element.PACKETS)) {
      totals.subtractEarlier(flow, name.text());
    } else if (flow.bytes < 0 && flow.packets < 0) {
      // Beside other counters these may repeat them, so they count only when they stand alone.
      flow.packets = record.get(Element.OUT_PACKETS);
      flow.bytes = record.get(Element.OUT_BYTES);
    }
    if (flow.bytes < 0
        && (record.dissect(Element.FRAME, Frame.ETHERNET, frame, flow)
            || record.dissect(Element.IP_HEADER, Frame.RAW_IP, frame, flow))) {
      flow.packets = 1;
      flow.bytes = frame.ipLength;
    }
  }

  private void endpoints(Layout record) {
    flow.sourceHigh = record.half(Element.SOURCE_V6, 0);
    flow.sourceLow = record.half(Element.SOURCE_V6, 1);
    flow.destinationHigh = record.half(Element.DESTINATION_V6, 0);
    flow.destinationLow = record.half(Element.DESTINATION_V6, 1);
    // A template may have both families, with zeros in the one not in use.
    if ((flow.sourceHigh | flow.sourceLow | flow.destinationHigh | flow.destinationLow) == 0) {
      flow.sourceLow = v4(record, Element.SOURCE_V4);
      flow.destinationLow = v4(record, Element.DESTINATION_V4);
    }
    flow.protocol = masked(record, Element.PROTOCOL, 0xff);
    boolean ports = flow.protocol < 0 || Frame.hasPorts(flow.protocol);
    flow.sourcePort = ports ? masked(record, Element.SOURCE_PORT, 0xffff) : -1;
    flow.destinationPort = ports ? masked(record, Element.DESTINATION_PORT, 0xffff) : -1;
    flow.tcpFlags = flow.protocol == Flow.TCP ? masked(record, Element.TCP_FLAGS, 0xff) : -1;
    flow.reverseTcpFlags =
        flow.protocol == Flow.TCP ? masked(record, Element.REVERSE_TCP_FLAGS, 0xff) : -1;
    flow.icmpType = flow.isIcmp() ? icmpType(record) : -1;
    flow.egress = record.get(Element.DIRECTION) == EGRESS;
    long translated = record.get(Element.TRANSLATED_DESTINATION_V4);
    flow.translatedDestination =
        translated > 0 && translated != record.get(Element.DESTINATION_V4) ? (int) translated : 0;
  }

  /** Where no element has the type, it is the upper byte of the destination port. */
  private static int icmpType(Layout record) {
    if (record.has(Element.ICMP_TYPE)) {
      return masked(record, Element.ICMP_TYPE, 0xff);
    }
    return Math.max(
            masked(record, Element.ICMP_TYPE_AND_CODE, 0xffff),
            masked(record, Element.DESTINATION_PORT, 0xffff))
        >> 8;
  }

  private void times(Layout record, Exporter.DataSet set, Exporter exporter) {
    long exported = set.exportSecond * 1000;
    long boot =
        record.has(Element.BOOT_MILLIS) ? record.get(Element.BOOT_MILLIS) : exporter.bootMillis;
    // With no point to count from, uptimes still give the duration: the flow ends at its export.
    int uptime =
        (int)
            (set.uptime >= 0
                ? set.uptime
                : boot > 0 ? exported - boot : record.get(Element.END_UPTIME));
    long start =
        time(
            record,
            Element.START_MILLIS,
            Element.START_SECONDS,
            Element.START_NTP,
            Element.START_MICROS_AGO,
            Element.START_UPTIME,
            exported,
            uptime);
    long end =
        time(
            record,
            Element.END_MILLIS,
            Element.END_SECONDS,
            Element.END_NTP,
            Element.END_MICROS_AGO,
            Element.END_UPTIME,
            exported,
            uptime);
    long duration =
        record.has(Element.DURATION_MILLIS)
            ? (record.get(Element.DURATION_MILLIS) & 0xffff_ffffL)
            : -1;
    if (end == NONE) {
      long event = record.get(Element.EVENT_MILLIS);
      end = start != NONE && duration >= 0 ? start + duration : isTime(event) ? event : exported;
    }
    flow.endMillis = end;
    flow.startMillis = start == NONE ? end - Math.max(duration, 0) : Math.min(start, end);
  }

  private static long time(
      Layout record,
      Element millis,
      Element seconds,
      Element ntp,
      Element microsAgo,
      Element sinceBoot,
      long exported,
      int uptime) {
    if (isTime(record.get(millis))) {
      return record.get(millis);
    }
    if (isTime(record.get(seconds) * 1000)) {
      return record.get(seconds) * 1000;
    }
    if (record.has(ntp) && record.get(ntp) != 0) {
      long whole = ((record.get(ntp) >>> 32) - NTP_TO_UNIX_SECONDS) & 0xffff_ffffL;
      return whole * 1000 + (((record.get(ntp) & 0xffff_ffffL) * 1000 + (1L << 31)) >>> 32);
    }
    if (record.has(microsAgo)) {
      return exported - (record.get(microsAgo) & 0xffff_ffffL) / 1000;
    }
    return record.has(sinceBoot) ? exported - (uptime - (int) record.get(sinceBoot)) : NONE;
  }

  private static boolean isTime(long millis) {
    return millis > 0 && millis < LATEST_MILLIS;
  }

  private static long counter(Layout record, Element first, Element second, Element third) {
    return record.has(first) || record.has(second)
        ? counter(record, first, second)
        : counter(record, third, third);
  }

  private static long counter(Layout record, Element first, Element second) {
    Element present = record.has(first) ? first : second;
    long value = record.get(present);
    // Counters have no sign.
    return value < 0 && record.has(present) ? Long.MAX_VALUE : value;
  }

  private static long v4(Layout record, Element element) {
    return record.has(element) ? Address.v4Low((int) record.get(element)) : 0;
  }

  private static int masked(Layout record, Element element, int mask) {
    return record.has(element) ? (int) record.get(element) & mask : -1;
  }
}
