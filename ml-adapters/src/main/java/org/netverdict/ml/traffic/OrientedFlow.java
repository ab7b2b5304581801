package org.netverdict.ml.traffic;

import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/**
 * A flow record turned so that its source is the end that opened the connection, with what it says
 * about that connection. A reusable holder.
 *
 * <p>Most exporters give each direction a record of its own, in any order, and some give only one.
 * So each record is read by itself, and what it proves is never taken back by another.
 */
final class OrientedFlow {
  /** A packet larger than this, with any headers and options, has a payload. */
  private static final int EMPTY_PACKET_BYTES = 90;

  private static final int SMALL_DATAGRAM_BYTES = 200;

  /** A SYN is sent at most this often, and its later copies may be shorter. */
  private static final int MOST_SYNS = 12;

  private static final int STRAY_PACKETS = 4;
  private static final long CLOCK_SLACK_MILLIS = 300_000;
  private static final long LONGEST_MILLIS = 7 * 86_400_000L;
  private static final int HANDSHAKE = Flow.SYN | Flow.ACK;
  private static final int BASIC_FLAGS = 0x3f;

  final Flow flow = new Flow();

  /** Whether the record holds the source's own packets, and not only the replies. */
  boolean called;

  /** Whether the destination can be seen to have taken part. */
  boolean answered;

  /** Whether it is so small that it has failed, unless another record shows an answer. */
  boolean attempt;

  /** Whether a connection may start in it. */
  boolean opens;

  /** Whether it has TCP flags, which show a failure without the other direction. */
  boolean flagged;

  long bytesOut;
  long bytesIn;
  long packets;

  /** Reads a record, and tells whether it is part of a conversation. */
  boolean read(FlowBatch batch, int record) {
    batch.read(record, flow);
    if (flow.translatedDestination != 0) {
      flow.destinationHigh = 0;
      flow.destinationLow = Address.v4Low(flow.translatedDestination);
    }
    if (flow.packets == 0 && flow.reversePackets > 0) {
      flow.reverse();
    }
    if (!isUnicast(flow.sourceHigh, flow.sourceLow)
        || !isUnicast(flow.destinationHigh, flow.destinationLow)
        || (flow.sourceLow == flow.destinationLow && flow.sourceHigh == flow.destinationHigh)) {
      return false;
    }
    flow.tcpFlags = flow.protocol == Flow.TCP && flow.tcpFlags > 0 ? flow.tcpFlags : -1;
    if (flow.outgrewItsSyn()
        && (flow.packets > MOST_SYNS || hasPayload(flow.packets, flow.bytes))) {
      flow.tcpFlags |= Flow.ACK;
    }
    return flow.reversePackets > 0 || !isOnlyAnError();
  }

  /** Tells whether only the conversations so far can say which way the record goes. */
  boolean isAmbiguous() {
    return flow.reversePackets <= 0
        && !isBareSyn(flow.tcpFlags)
        && !Ports.isServiceBeside(flow.destinationPort, flow.sourcePort)
        && !Ports.isServiceBeside(flow.sourcePort, flow.destinationPort)
        && !(flow.isIcmp() && flow.icmpType >= 0);
  }

  /** Turns the record that was read, if need be, and works out what it says. */
  void orient(long exportedMillis, Callers callers) {
    boolean joined = flow.reversePackets > 0;
    boolean turn = joined ? isJoinedBackwards() : isReply(callers);
    if (turn) {
      flow.reverse();
    }
    called = joined || !turn;
    flow.endMillis = Math.min(flow.endMillis, exportedMillis + CLOCK_SLACK_MILLIS);
    flow.startMillis =
        Math.clamp(flow.startMillis, flow.endMillis - LONGEST_MILLIS, flow.endMillis);
    bytesOut = flow.undivided ? 0 : Math.max(0, flow.scaled(flow.bytes));
    bytesIn = Math.max(0, flow.scaled(flow.reverseBytes));
    if (flow.undivided) {
      bytesIn += Math.max(0, flow.scaled(flow.bytes));
    }
    packets =
        Math.max(0, flow.scaled(flow.packets)) + Math.max(0, flow.scaled(flow.reversePackets));
    classify();
  }

  boolean isSampled() {
    return flow.samplingRate > 1;
  }

  /** A lone reset or an ICMP error does not say who called whom. */
  private boolean isOnlyAnError() {
    if (flow.isIcmp()) {
      return flow.icmpType >= 0 && !isEcho(8, 128) && !isEcho(0, 129);
    }
    return flow.tcpFlags > 0
        && (flow.tcpFlags & (Flow.RST | Flow.SYN | Flow.PSH | Flow.FIN)) == Flow.RST
        && flow.packets <= STRAY_PACKETS;
  }

  private boolean isEcho(int v4, int v6) {
    return flow.icmpType == (flow.protocol == Flow.ICMP ? v4 : v6);
  }

  /** A sensor that missed the start, or that orders the ends by address, names the server first. */
  private boolean isJoinedBackwards() {
    if (isBareSyn(flow.tcpFlags)) {
      return false;
    }
    boolean midstream = flow.tcpFlags > 0 && (flow.tcpFlags & Flow.SYN) == 0;
    return isBareSyn(flow.reverseTcpFlags)
        || Ports.isServiceBeside(flow.sourcePort, flow.destinationPort)
        || (midstream && isLikelierServer(flow.sourcePort, flow.destinationPort));
  }

  private boolean isReply(Callers callers) {
    int from = flow.sourcePort;
    int to = flow.destinationPort;
    if (!isAmbiguous()) {
      return flow.isIcmp()
          ? isEcho(0, 129)
          : !isBareSyn(flow.tcpFlags) && Ports.isServiceBeside(from, to);
    }
    if (callers.knows(
        flow.sourceHigh,
        flow.sourceLow,
        flow.destinationHigh,
        flow.destinationLow,
        ConversationTable.service(flow.protocol, to))) {
      return false;
    }
    return callers.knows(
            flow.destinationHigh,
            flow.destinationLow,
            flow.sourceHigh,
            flow.sourceLow,
            ConversationTable.service(flow.protocol, from))
        || (flow.tcpFlags > 0 && (flow.tcpFlags & BASIC_FLAGS) == HANDSHAKE)
        || isLikelierServer(from, to);
  }

  private static boolean isLikelierServer(int port, int other) {
    return port > 0 && !Ports.isEphemeral(port) && Ports.isEphemeral(other);
  }

  private void classify() {
    flagged = called && flow.tcpFlags > 0;
    boolean replied = flow.reversePackets > 0 || !called;
    boolean counted = called && flow.packets > 0 && flow.bytes > 0 && !flow.undivided;
    if (flow.protocol != Flow.TCP) {
      answered = replied;
      attempt = counted && !isSampled() && flow.bytes <= flow.packets * SMALL_DATAGRAM_BYTES;
      opens = called;
    } else if (flagged) {
      int flags = flow.tcpFlags;
      opens = (flags & Flow.SYN) != 0;
      answered =
          (flags & Flow.ACK) != 0
              && ((flags & Flow.PSH) != 0
                  || isSampled()
                  || flow.packets > (opens ? 1 : STRAY_PACKETS)
                  || hasPayload(flow.packets, flow.bytes)
                  || (replied && isAnswer()));
      attempt = (flags & HANDSHAKE) != HANDSHAKE;
    } else {
      answered =
          (replied && isAnswer())
              || hasPayload(flow.packets, flow.bytes)
              || (flow.packets > 3 && flow.bytes % flow.packets != 0);
      attempt = counted && !isSampled();
      opens = called;
    }
    attempt &= !answered;
  }

  /** Tells whether TCP packets from the destination are more than a refusal or a lone SYN-ACK. */
  private boolean isAnswer() {
    int flags = flow.reverseTcpFlags;
    if (flow.reversePackets <= 0 || hasPayload(flow.reversePackets, flow.reverseBytes)) {
      return true;
    }
    if (flags > 0) {
      return (flags & Flow.PSH) != 0 || (flags & (Flow.RST | HANDSHAKE)) == Flow.ACK;
    }
    // The sizes of a reset: bare, padded, and each with an Ethernet header or over IPv6.
    long size = flow.reverseBytes / flow.reversePackets;
    return size != 40 && size != 46 && size != 54 && size != 60;
  }

  private static boolean hasPayload(long packets, long bytes) {
    return packets > 0 && bytes > packets * EMPTY_PACKET_BYTES;
  }

  private static boolean isBareSyn(int flags) {
    return flags > 0 && (flags & HANDSHAKE) == Flow.SYN;
  }

  private static boolean isUnicast(long high, long low) {
    if (high != 0) {
      return high >>> 56 != 0xff;
    }
    int first = (int) low >>> 24;
    return first != 0 && first < 224;
  }
}
