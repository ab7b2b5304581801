package org.netverdict.connectors.flow;

import static org.netverdict.connectors.flow.BigEndian.i32;
import static org.netverdict.connectors.flow.BigEndian.i64;
import static org.netverdict.connectors.flow.BigEndian.u16;
import static org.netverdict.connectors.flow.BigEndian.u8;

import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/** Dissects the headers of one captured or sampled packet, which may be cut anywhere. Reusable. */
final class Frame {
  static final int ETHERNET = 1;
  static final int RAW_IP = 101;

  private static final int IPV4 = 0x0800;
  private static final int IPV6 = 0x86dd;

  /** Where the transport header starts, or the data of a later fragment. */
  int transportAt;

  /** Where the packet would end had it been captured whole. */
  int packetEnd;

  /** The length that the IP header states, headers included. */
  int ipLength;

  int fragmentId;
  int fragmentOffset;
  boolean moreFragments;

  /** Tells whether the link type, as numbered in pcap files, is one that can be dissected. */
  static boolean knows(int linkType) {
    return headerLength(linkType) >= 0;
  }

  private static int headerLength(int linkType) {
    return switch (linkType) {
      case 12, 14, RAW_IP, 228, 229 -> 0;
      case 0, 108 -> 4; // BSD loopback
      case ETHERNET -> 14;
      case 113 -> 16; // Linux "any"
      case 276 -> 20; // its second version
      default -> -1;
    };
  }

  /**
   * Fills in the flow's addresses, protocol, ports and flags. Returns false if the packet is not
   * IP.
   */
  boolean dissect(int linkType, byte[] data, int start, int end, Flow flow) {
    int header = headerLength(linkType);
    int at = start + header;
    if (header < 0 || at > end) {
      return false;
    }
    int type = header < 14 ? IPV4 : u16(data, linkType == 276 ? start : at - 2);
    for (; (type == 0x8100 || type == 0x88a8 || type == 0x9100) && at + 4 <= end; at += 4) {
      type = u16(data, at + 2); // VLAN tags
    }
    for (; type == 0x8847 && at + 4 <= end; at += 4) {
      type =
          (data[at + 2] & 1) == 1
              ? IPV4
              : type; // MPLS labels; the version field tells which IP follows
    }
    if (type == 0x8864) {
      at += 8; // PPPoE
    } else if (type != IPV4 && type != IPV6) {
      return false;
    }
    boolean ip =
        at + 20 <= end && (u8(data, at) >> 4 == 4 ? v4(data, at, flow) : v6(data, at, end, flow));
    if (ip && fragmentOffset == 0 && hasPorts(flow.protocol) && transportAt + 4 <= end) {
      flow.sourcePort = u16(data, transportAt);
      flow.destinationPort = u16(data, transportAt + 2);
      flow.tcpFlags =
          flow.protocol == Flow.TCP && transportAt + 14 <= end ? u8(data, transportAt + 13) : -1;
    } else if (ip && fragmentOffset == 0 && flow.isIcmp() && transportAt < end) {
      flow.icmpType = u8(data, transportAt);
    }
    return ip;
  }

  static boolean hasPorts(int protocol) {
    return protocol == Flow.TCP || protocol == Flow.UDP || protocol == 132;
  }

  private boolean v4(byte[] data, int at, Flow flow) {
    ipLength = u16(data, at + 2);
    packetEnd = at + ipLength;
    transportAt = at + 4 * (data[at] & 15);
    fragmentId = u16(data, at + 4);
    fragmentOffset = 8 * (u16(data, at + 6) & 0x1fff);
    moreFragments = (data[at + 6] & 0x20) != 0;
    flow.protocol = u8(data, at + 9);
    flow.sourceHigh = flow.destinationHigh = 0;
    flow.sourceLow = Address.v4Low(i32(data, at + 12));
    flow.destinationLow = Address.v4Low(i32(data, at + 16));
    return transportAt >= at + 20;
  }

  private boolean v6(byte[] data, int at, int end, Flow flow) {
    if (u8(data, at) >> 4 != 6 || at + 40 > end) {
      return false;
    }
    ipLength = 40 + u16(data, at + 4);
    packetEnd = at + ipLength;
    flow.sourceHigh = i64(data, at + 8);
    flow.sourceLow = i64(data, at + 16);
    flow.destinationHigh = i64(data, at + 24);
    flow.destinationLow = i64(data, at + 32);
    fragmentOffset = 0;
    moreFragments = false;
    int next = u8(data, at + 6);
    transportAt = at + 40;
    // Hop-by-hop, routing, fragment and destination headers.
    while ((next == 0 || next == 43 || next == 44 || next == 60) && transportAt + 8 <= end) {
      int header = transportAt;
      if (next == 44) {
        fragmentOffset = u16(data, header + 2) & 0xfff8;
        moreFragments = (data[header + 3] & 1) != 0;
        fragmentId = i32(data, header + 4);
      }
      transportAt += next == 44 ? 8 : 8 + 8 * u8(data, header + 1);
      next = u8(data, header);
    }
    flow.protocol = next;
    return true;
  }
}
