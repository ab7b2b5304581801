package org.netverdict.ml.ddos;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.netverdict.core.event.Flow;

/** What a flow looks like. Each kind has its own baseline, so a download cannot hide a flood. */
enum Kind {
  /** TCP that asked for a connection and never acknowledged an answer. */
  SYN("SYN flood", "tcp[tcpflags] & (tcp-syn|tcp-ack) = tcp-syn"),
  /** Lone, empty TCP packets that belong to no connection: ACK, RST and SYN-ACK floods. */
  TCP("TCP flood", "tcp and less 100"),
  UDP("UDP flood", "udp"),
  /** Large answers from services that attackers use as amplifiers. */
  REFLECTION("Reflection flood", "udp"),
  ICMP("ICMP flood", "icmp"),
  /** Any other protocol, such as GRE. */
  IP("IP flood", "not tcp and not udp and not icmp"),
  /** TCP that completed its handshake. Never a flood, however much of it there is. */
  CONNECTED("", "");

  /** The kinds that can be a flood, in the order of their slots. */
  static final List<Kind> SUSPECT = List.of(SYN, TCP, UDP, REFLECTION, ICMP, IP);

  private static final int SYN_FLAG = 0x02;
  private static final int ACK_FLAG = 0x10;
  private static final int EMPTY_TCP_BYTES = 80;
  private static final int AMPLIFIED_BYTES = 250;
  private static final int GRE = 47;
  private static final int ESP = 50;
  private static final int DNS = 53;
  private static final int AMPLIFIED_DNS_BYTES = 512;
  private static final BitSet AMPLIFIERS =
      ports(
          17, 19, DNS, 69, 111, 123, 137, 161, 389, 427, 520, 1434, 1900, 3283, 3702, 5353, 5683,
          10001, 11211);
  private static final BitSet BUSY_SERVICES = ports(DNS, 123, 500, 514, 2055, 4739, 5060, 6343);
  private static final BitSet STREAMS =
      ports(443, 1194, 2049, 3478, 4500, 4789, 5004, 6081, 8472, 8801, 41641, 51820);

  private final String title;
  private final String filter;

  Kind(String title, String filter) {
    this.title = title;
    this.filter = filter;
  }

  static Kind of(Flow flow) {
    return switch (flow.protocol) {
      case Flow.TCP -> ofTcp(flow);
      case Flow.UDP -> isAmplified(flow) ? REFLECTION : UDP;
      case Flow.ICMP, Flow.ICMPV6 -> ICMP;
      case -1 -> CONNECTED;
      default -> IP;
    };
  }

  /** Tells whether the flow is of a service that is busy by nature, such as DNS or QUIC. */
  static boolean isService(Flow flow) {
    return flow.reversePackets > 0
        || isStream(flow)
        || has(BUSY_SERVICES, flow.sourcePort)
        || has(BUSY_SERVICES, flow.destinationPort);
  }

  /** Tells whether the flow is of a protocol in which one peer may rightly fill a link. */
  static boolean isStream(Flow flow) {
    return flow.protocol == ESP
        || has(STREAMS, flow.sourcePort)
        || has(STREAMS, flow.destinationPort)
        || (flow.protocol == GRE && flow.bytes >= flow.packets * AMPLIFIED_BYTES);
  }

  private static Kind ofTcp(Flow flow) {
    boolean flagged = flow.tcpFlags > 0;
    if (flagged && (flow.tcpFlags & (SYN_FLAG | ACK_FLAG)) == SYN_FLAG) {
      return SYN;
    }
    boolean lone =
        flow.packets > 0 && flow.packets <= 2 && flow.bytes <= flow.packets * EMPTY_TCP_BYTES;
    if (!lone) {
      return CONNECTED;
    }
    // With no flags exported, a flow too short for a handshake is the only sign of a SYN flood.
    // Under sampling, any acknowledgement looks like that.
    return !flagged && flow.samplingRate == 1 ? SYN : TCP;
  }

  private static boolean isAmplified(Flow flow) {
    return has(AMPLIFIERS, flow.sourcePort)
        && flow.reversePackets <= 0
        && flow.bytes
            >= flow.packets * (flow.sourcePort == DNS ? AMPLIFIED_DNS_BYTES : AMPLIFIED_BYTES);
  }

  private static boolean has(BitSet ports, int port) {
    return port >= 0 && ports.get(port);
  }

  private static BitSet ports(int... numbers) {
    BitSet ports = new BitSet();
    Arrays.stream(numbers).forEach(ports::set);
    return ports;
  }

  /** Returns the name that rules and thresholds use. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns its place in arrays. They are saved, so the order of the constants is a stored format.
   */
  @SuppressWarnings("EnumOrdinal")
  int slot() {
    return ordinal();
  }

  String title() {
    return title;
  }

  /** Returns the pcap filter for this kind. libpcap's {@code tcp[…]} reads only IPv4. */
  String filter(boolean v4) {
    if (v4) {
      return filter;
    }
    return this == SYN ? "ip6[6] = 6 and ip6[53] & 0x12 = 0x02" : filter.replace("icmp", "icmp6");
  }
}
