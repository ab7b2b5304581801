package org.netverdict.connectors.flow;

import static org.netverdict.connectors.flow.BigEndian.i32;
import static org.netverdict.connectors.flow.BigEndian.u16;
import static org.netverdict.connectors.flow.BigEndian.u32;

import java.util.stream.IntStream;

/** Finds where export datagrams start and end when nothing around them says. */
final class Framing {
  static final int LONGEST = 65_535;
  static final int SHORTEST = 16;

  private Framing() {}

  /** Checks the fields of a header that have few valid values. */
  static boolean looksLikeHeader(byte[] data, int at, int end) {
    if (end - at < SHORTEST) {
      return false;
    }
    int second = u16(data, at + 2);
    return switch (u16(data, at)) {
      case 0 -> second == 5 && (i32(data, at + 4) == 1 || i32(data, at + 4) == 2);
      case 5 -> 24 + 48 * second <= LONGEST && u32(data, at + 12) <= 1_000_000_000;
      case 9 -> end - at >= 20 && (end - at < 24 || second == 0 || isSet(data, at + 20, 0));
      case 10 -> second == SHORTEST || (second >= 20 && end - at >= 20 && isSet(data, at + 16, 2));
      default -> false;
    };
  }

  /**
   * Returns the length of the datagram whose header is here. It is more than is there if that is
   * cut.
   */
  static int length(byte[] data, int at, int end) {
    return switch (u16(data, at)) {
      case 5 -> 24 + 48 * u16(data, at + 2);
      case 9 -> v9Length(data, at, end);
      case 10 -> u16(data, at + 2);
      default -> sflowLength(data, at, end);
    };
  }

  /** Tells whether the bytes are exactly one datagram, with nothing but zero fill after it. */
  static boolean isOneDatagram(byte[] data, int at, int end) {
    if (!looksLikeHeader(data, at, end)) {
      return false;
    }
    int after = at + length(data, at, end);
    // The eight fixed bytes that start sFlow are proof enough.
    boolean sflow = u16(data, at) == 0;
    return after <= end && (sflow || IntStream.range(after, end).allMatch(i -> data[i] == 0));
  }

  // A v9 header states no length. The ids from 2 to 255 are reserved, so the next header is no set.
  private static int v9Length(byte[] data, int at, int end) {
    int next = at + 20;
    while (next + 4 <= end && next - at < LONGEST && isSet(data, next, 0) && i32(data, next) != 5) {
      next += u16(data, next + 2);
    }
    return next - at;
  }

  private static boolean isSet(byte[] data, int at, int templateSetId) {
    int id = u16(data, at);
    return (id == templateSetId || id == templateSetId + 1 || id >= 256) && u16(data, at + 2) >= 4;
  }

  private static int sflowLength(byte[] data, int at, int end) {
    long length = i32(data, at + 4) == 1 ? 28 : 40;
    if (at + length > end) {
      return (int) length;
    }
    for (long samples = u32(data, at + (int) length - 4); samples > 0; samples--) {
      length += 8;
      if (at + length > end) {
        break;
      }
      length += u32(data, at + (int) length - 4);
    }
    return (int) Math.min(length, LONGEST + 1);
  }
}
