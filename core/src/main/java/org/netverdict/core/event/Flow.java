package org.netverdict.core.event;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;

/**
 * One flow record, as a reusable holder: readers fill one and add it to a {@link FlowBatch}, and
 * analyses read each record of a batch into one. A port, flag set or counter that the record lacks
 * is -1, and a missing address is all zero.
 */
public final class Flow {
  public static final int ICMP = 1;
  public static final int TCP = 6;
  public static final int UDP = 17;
  public static final int ICMPV6 = 58;

  public static final int FIN = 0x01;
  public static final int SYN = 0x02;
  public static final int RST = 0x04;
  public static final int PSH = 0x08;
  public static final int ACK = 0x10;

  /** No SYN packet is longer, even over IPv6 and with its Ethernet header, unless it has data. */
  private static final int LONGEST_SYN_BYTES = 100;

  private static final Map<Integer, String> TRANSPORTS =
      Map.of(
          ICMP,
          "icmp",
          2,
          "igmp",
          TCP,
          "tcp",
          UDP,
          "udp",
          47,
          "gre",
          50,
          "esp",
          51,
          "ah",
          ICMPV6,
          "ipv6-icmp",
          89,
          "ospf",
          132,
          "sctp");

  public long sourceHigh;
  public long sourceLow;
  public long destinationHigh;
  public long destinationLow;
  public int sourcePort;
  public int destinationPort;
  public int protocol;

  /** The TCP flags seen in any packet from the source. */
  public int tcpFlags;

  public long startMillis;
  public long endMillis;

  /** From source to destination, as exported: multiply by the sampling rate. */
  public long packets;

  public long bytes;

  /** The other direction, where the exporter counts both in one record. */
  public long reversePackets;

  public long reverseBytes;

  /** How many packets each counted one stands for; at least 1. */
  public int samplingRate;

  /** The TCP flags seen in the other direction. */
  public int reverseTcpFlags;

  public int icmpType;

  /** The IPv4 address that a NAT device gave the destination, or 0. */
  public int translatedDestination;

  /** Whether it was counted on leaving the exporter, which may have counted its entry too. */
  public boolean egress;

  /** Whether {@link #packets} and {@link #bytes} hold both directions. */
  public boolean undivided;

  /**
   * What the record also counted although earlier ones had, and which is left out of its counters.
   */
  public long repeatedPackets;

  public long repeatedBytes;

  public Flow() {
    clear();
  }

  public void clear() {
    sourceHigh = sourceLow = destinationHigh = destinationLow = startMillis = endMillis = 0;
    sourcePort = destinationPort = protocol = tcpFlags = -1;
    packets = bytes = reversePackets = reverseBytes = -1;
    samplingRate = 1;
    reverseTcpFlags = icmpType = -1;
    translatedDestination = 0;
    repeatedPackets = repeatedBytes = 0;
    egress = undivided = false;
  }

  public boolean isIcmp() {
    return protocol == ICMP || protocol == ICMPV6;
  }

  /**
   * Tells whether the flags say only SYN although the packets cannot all be one SYN sent again.
   * That is a whole connection from an exporter that, like MikroTik's, gives the first packet's
   * flags.
   */
  public boolean outgrewItsSyn() {
    return tcpFlags > 0
        && (tcpFlags & (SYN | ACK)) == SYN
        && packets > 2
        && (bytes / packets > LONGEST_SYN_BYTES
            || (packets > 3 && bytes > 0 && bytes % packets != 0));
  }

  /** Turns a record of both directions into that of the same exchange, seen from the other end. */
  public void reverse() {
    long high = sourceHigh;
    long low = sourceLow;
    int port = sourcePort;
    int flags = tcpFlags;
    long sentPackets = packets;
    long sentBytes = bytes;
    sourceHigh = destinationHigh;
    sourceLow = destinationLow;
    sourcePort = destinationPort;
    tcpFlags = reverseTcpFlags;
    packets = reversePackets;
    bytes = reverseBytes;
    destinationHigh = high;
    destinationLow = low;
    destinationPort = port;
    reverseTcpFlags = flags;
    reversePackets = sentPackets;
    reverseBytes = sentBytes;
    icmpType = -1;
    translatedDestination = 0;
  }

  /** Packs the fields that most records lack. It is 0 if this one lacks them all. */
  long rareFields() {
    return (long) translatedDestination << 32
        | (reverseTcpFlags + 1) << 12
        | (icmpType + 1) << 2
        | (egress ? 2 : 0)
        | (undivided ? 1 : 0);
  }

  void rareFields(long packed) {
    translatedDestination = (int) (packed >> 32);
    reverseTcpFlags = ((int) packed >> 12 & 0x3ff) - 1;
    icmpType = ((int) packed >> 2 & 0x3ff) - 1;
    egress = (packed & 2) != 0;
    undivided = (packed & 1) != 0;
  }

  public @Nullable Address source() {
    return (sourceHigh | sourceLow) == 0 ? null : new Address(sourceHigh, sourceLow);
  }

  public @Nullable Address destination() {
    return (destinationHigh | destinationLow) == 0
        ? null
        : new Address(destinationHigh, destinationLow);
  }

  public void source(Address address) {
    sourceHigh = address.high();
    sourceLow = address.low();
  }

  public void destination(Address address) {
    destinationHigh = address.high();
    destinationLow = address.low();
  }

  /** Returns an IP protocol's ECS name, or its number as text, or empty text for -1. */
  public static String transport(int protocol) {
    return protocol < 0 ? "" : TRANSPORTS.getOrDefault(protocol, Integer.toString(protocol));
  }

  /** Returns the IP protocol that a name or number stands for, or -1. */
  public static int protocol(String name) {
    String text = name.toLowerCase(Locale.ROOT);
    for (Map.Entry<Integer, String> known : TRANSPORTS.entrySet()) {
      if (known.getValue().equals(text)) {
        return known.getKey();
      }
    }
    if (text.equals("icmp6") || text.equals("icmpv6")) {
      return ICMPV6;
    }
    return text.matches("[0-9]{1,3}") && Integer.parseInt(text) < 256 ? Integer.parseInt(text) : -1;
  }

  /** Applies the sampling rate to a counter, without overflow. A missing counter stays -1. */
  public long scaled(long counter) {
    return counter < 0
        ? -1
        : Math.min(
                counter, Long.MAX_VALUE >> 1 >> (32 - Integer.numberOfLeadingZeros(samplingRate)))
            * samplingRate;
  }

  void describe(Event.Fields fields) {
    fields.put("source.ip", source());
    fields.putIfKnown("source.port", sourcePort);
    fields.put("destination.ip", destination());
    fields.putIfKnown("destination.port", destinationPort);
    fields.put(
        "destination.nat.ip",
        translatedDestination == 0 ? null : Address.v4(translatedDestination));
    fields.put("network.transport", transport(protocol));
    fields.putIfKnown("network.packets", scaled(packets));
    fields.putIfKnown("network.bytes", scaled(bytes));
    fields.put("event.start", Instant.ofEpochMilli(startMillis));
    fields.put("event.end", Instant.ofEpochMilli(endMillis));
    fields.putIfKnown("netverdict.flow.packets", packets + repeatedPackets);
    fields.putIfKnown("netverdict.flow.bytes", bytes + repeatedBytes);
    fields.putIfKnown("netverdict.flow.reverse_packets", reversePackets);
    fields.putIfKnown("netverdict.flow.reverse_bytes", reverseBytes);
    fields.putIfKnown("netverdict.flow.tcp_flags", tcpFlags);
    fields.put("netverdict.flow.sampling_rate", samplingRate);
  }
}
