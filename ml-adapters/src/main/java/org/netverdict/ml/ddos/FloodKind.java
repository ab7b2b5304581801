package org.netverdict.ml.ddos;

import java.util.List;
import java.util.Locale;

/**
 * A kind of traffic that can be a flood. Each has its own baseline, so a download cannot hide a
 * flood.
 */
public enum FloodKind {
  /** TCP that asked for a connection and never acknowledged an answer. */
  SYN("SYN flood"),
  /** TCP packets that belong to no connection: ACK, RST and SYN-ACK floods. */
  TCP("TCP flood"),
  /** UDP that is not answered, or whose answers the exporter does not see. */
  UDP("UDP flood"),
  /** Answers that the target never asked for. */
  REFLECTION("Reflection flood"),
  ICMP("ICMP flood"),
  /** Any other protocol, such as GRE. */
  IP("IP flood"),
  /** The completed connections of sources that open many a second. */
  CONNECTION("Connection flood"),
  /** Datagrams that the target answers. */
  ANSWERED("UDP flood");

  static final List<FloodKind> ALL = List.of(values());

  private final String title;

  FloodKind(String title) {
    this.title = title;
  }

  /** Returns the name that rules and thresholds use. */
  String word() {
    return this == ANSWERED ? "udp" : name().toLowerCase(Locale.ROOT);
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

  /** Returns what its rate counts. */
  String unit() {
    return this == CONNECTION ? "connections" : "packets";
  }

  /** Returns the pcap filter for all of its protocol, where counts tell nothing more. */
  String protocolFilter(boolean v4) {
    return switch (this) {
      case SYN -> TcpFlagTest.SYN.pcap(v4);
      case TCP, CONNECTION -> "tcp";
      case UDP, REFLECTION, ANSWERED -> "udp";
      case ICMP -> v4 ? "icmp" : "icmp6";
      case IP -> "not tcp and not udp and not " + ICMP.protocolFilter(v4);
    };
  }
}
