package org.netverdict.ml.ddos;

import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Flow;

/** One direction of a flow record, with what the windows need worked out once. Reused. */
final class MeasuredFlow {
  private static final int USUAL_PACKET_BYTES = 600;
  private static final long LONGEST_FLOW_MILLIS = 86_400_000;
  private static final int EMPTY_TCP_BYTES = 80;
  private static final int ECHO_REQUEST = 8;
  private static final int ECHO_REQUEST_V6 = 128;

  final Flow flow = new Flow();

  /** Null for what cannot be a flood, such as TCP that belongs to a connection. */
  @Nullable FloodKind kind;

  /** After sampling; {@link #samples} is what the exporter saw. */
  double packets;

  double samples;
  long startMillis;
  long endMillis;
  boolean toHome;

  /** Whether it has been put in the table of peers. */
  boolean paired;

  /** The destination that the record gave, if a NAT device passed it to a host behind it; or 0. */
  long publicLow;

  /**
   * Takes the flow's counts and times. No flow ends after its export, whatever it says.
   *
   * @param wholeFlags whether the exporter is known to give the flags of all of a flow's packets
   */
  void measure(long exportedMillis, boolean wholeFlags) {
    samples =
        flow.packets >= 0 ? flow.packets : Math.ceil((double) flow.bytes / USUAL_PACKET_BYTES);
    packets = samples * flow.samplingRate;
    long duration = Math.min(LONGEST_FLOW_MILLIS, flow.endMillis - flow.startMillis);
    endMillis = Math.min(flow.endMillis, exportedMillis + 1000);
    startMillis = endMillis - Math.max(0, duration);
    if (duration <= 0) {
      // An exporter that counts whole seconds means the whole second.
      endMillis += endMillis % 1000 == 0 ? 1000 : 1;
    }
    kind =
        switch (flow.protocol) {
          case Flow.TCP -> kindOfTcp(wholeFlags);
          case Flow.UDP -> isMulticast() ? null : FloodKind.UDP;
          case Flow.ICMP, Flow.ICMPV6 -> FloodKind.ICMP;
          case -1 -> null;
          default -> isMulticast() ? null : FloodKind.IP;
        };
  }

  double rate() {
    return packets * 1000 / Math.max(1000, endMillis - startMillis);
  }

  /** Returns the mean size of its packets, or 0 if the record has no bytes. */
  double packetBytes() {
    return Math.max(0, flow.bytes) / samples;
  }

  /** Tells whether it is what a host sends in response, whether or not it wants the exchange. */
  boolean isReply() {
    return kind != null && kind != FloodKind.SYN && isReply(flow.protocol, detail());
  }

  static boolean isReply(int protocol, int detail) {
    return switch (protocol) {
      case Flow.TCP ->
          detail > 0
              && ((detail & Flow.RST) != 0
                  || (detail & (Flow.SYN | Flow.ACK)) == (Flow.SYN | Flow.ACK));
      case Flow.ICMP -> detail >= 0 && detail != ECHO_REQUEST;
      case Flow.ICMPV6 -> detail >= 0 && detail != ECHO_REQUEST_V6;
      default -> false;
    };
  }

  /** Returns the TCP flags or the ICMP type, or -1. */
  int detail() {
    return flow.isIcmp() ? flow.icmpType : flow.tcpFlags;
  }

  private @Nullable FloodKind kindOfTcp(boolean wholeFlags) {
    int flags = flow.tcpFlags;
    if (flags > 0 && (flags & Flow.ACK) == 0) {
      if ((flags & Flow.SYN) == 0) {
        return FloodKind.TCP;
      }
      return !wholeFlags && flow.outgrewItsSyn() ? null : FloodKind.SYN;
    }
    boolean lone = flow.packets > 0 && flow.packets <= 2;
    boolean empty = flow.packets > 0 && flow.bytes <= flow.packets * EMPTY_TCP_BYTES;
    if (flags <= 0) {
      // With no flags exported, a flow too short for a handshake is the only sign of a SYN flood.
      // Under sampling, any acknowledgement looks like that.
      if (flags == 0 && wholeFlags && empty) {
        return FloodKind.TCP;
      }
      return !lone || !empty ? null : flow.samplingRate == 1 ? FloodKind.SYN : FloodKind.TCP;
    }
    boolean bare = (flags & (Flow.PSH | Flow.FIN)) == 0;
    boolean stray = empty ? lone || bare : lone && bare && flow.samplingRate == 1;
    return stray ? FloodKind.TCP : null;
  }

  private boolean isMulticast() {
    return flow.destinationHigh == 0
        ? (int) flow.destinationLow >>> 28 == 0xe
        : flow.destinationHigh >>> 56 == 0xff;
  }
}
