package org.netverdict.connectors.flow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Words;

/** Walks the packets of a pcap or pcapng file. */
final class Capture {
  private static final int LONGEST_BLOCK = 16 << 20;
  private static final int SECTION = 0x0a0d0d0a;
  private static final int MOST_INTERFACES = 65_536;

  /** One captured packet. Its bytes are valid only during the call that it is passed to. */
  @SuppressWarnings("ArrayRecordComponent")
  record Packet(
      long offset, Instant time, int linkType, byte[] data, int start, int end, long wireLength) {}

  private record Link(int type, long ticksPerSecond, long offsetSeconds) {
    Instant time(long ticks) {
      long seconds = Long.divideUnsigned(ticks, ticksPerSecond) + offsetSeconds;
      if (seconds < 0 || seconds > 1L << 33) {
        throw new Damage("a packet's time is not between 1970 and 2242");
      }
      return Instant.ofEpochSecond(
          seconds,
          (long) (Long.remainderUnsigned(ticks, ticksPerSecond) * (1e9 / (double) ticksPerSecond)));
    }
  }

  private final List<Link> links = new ArrayList<>();
  private ByteOrder order = ByteOrder.BIG_ENDIAN;
  private boolean blocks;
  private Instant lastTime = Instant.EPOCH;

  static boolean starts(byte[] data, int at, int end) {
    return end - at >= 4
        && (BigEndian.i32(data, at) == SECTION || isClassic(BigEndian.i32(data, at)));
  }

  private static boolean isClassic(int magic) {
    return magic == 0xa1b2c3d4 || magic == 0xd4c3b2a1 || magic == 0xa1b23c4d || magic == 0x4d3cb2a1;
  }

  /**
   * Gives each whole packet and leaves the position at the first that is not whole. Throws {@link
   * Damage}, with the position at the place, where the next packet cannot be found.
   */
  void read(ByteBuffer bytes, long offset, Consumer<Packet> packets) {
    long base = offset - bytes.position();
    while (bytes.remaining() >= 16) {
      ByteBuffer record = bytes.slice().order(order);
      int magic = BigEndian.i32(record.array(), record.arrayOffset());
      int length;
      if (magic == SECTION || (blocks && !isClassic(magic))) {
        length = block(record, base + bytes.position(), packets);
      } else if (isClassic(magic)) {
        length = fileHeader(record, magic);
      } else {
        length = classicPacket(record, base + bytes.position(), packets);
      }
      if (length == 0) {
        return;
      }
      bytes.position(bytes.position() + length);
    }
  }

  private int fileHeader(ByteBuffer header, int magic) {
    if (header.remaining() < 24) {
      return 0;
    }
    order = magic >>> 16 == 0xa1b2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    blocks = false;
    links.clear();
    boolean nanoseconds = header.order(order).getInt(0) == 0xa1b23c4d;
    links.add(new Link(header.getInt(20) & 0xffff, nanoseconds ? 1_000_000_000 : 1_000_000, 0));
    return 24;
  }

  private int classicPacket(ByteBuffer record, long offset, Consumer<Packet> packets) {
    if (links.isEmpty()) {
      throw new Damage("this is not a pcap or pcapng file");
    }
    int length = 16 + checkedLength(record.getInt(8), 0);
    if (record.remaining() < length) {
      return 0;
    }
    Link link = links.get(0);
    lastTime =
        link.time(
            Integer.toUnsignedLong(record.getInt(0)) * link.ticksPerSecond()
                + Integer.toUnsignedLong(record.getInt(4)));
    packets.accept(packet(record, offset, link, 16, length - 16, record.getInt(12)));
    return length;
  }

  private int block(ByteBuffer block, long offset, Consumer<Packet> packets) {
    int type = block.getInt(0);
    if (type == SECTION) {
      order = block.get(8) == 0x1a ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      blocks = true;
      links.clear();
    }
    int length =
        checkedLength(
            block.order(order).getInt(4), type == 6 ? 32 : type == 1 || type == 3 ? 16 : 12);
    if (block.remaining() < length) {
      return 0;
    }
    if (type == 1 && links.size() < MOST_INTERFACES) {
      links.add(link(block.limit(length - 4)));
    } else if (type == 3) {
      packets.accept(packet(block, offset, linkNumbered(0), 12, length - 16, block.getInt(8)));
    } else if (type == 6) {
      Link link = linkNumbered(block.getInt(8));
      lastTime =
          link.time((long) block.getInt(12) << 32 | Integer.toUnsignedLong(block.getInt(16)));
      packets.accept(
          packet(
              block,
              offset,
              link,
              28,
              Math.min(checkedLength(block.getInt(20), 0), length - 32),
              block.getInt(24)));
    }
    return length;
  }

  private static Link link(ByteBuffer block) {
    long ticksPerSecond = 1_000_000;
    long offsetSeconds = 0;
    for (int at = 16; at + 8 <= block.limit(); at += 4 + ((block.getChar(at + 2) + 3) & ~3)) {
      if (block.getChar(at) == 9) {
        int resolution = block.get(at + 4);
        ticksPerSecond = (long) Math.pow(resolution < 0 ? 2 : 10, resolution & 0x7f);
      } else if (block.getChar(at) == 14 && at + 12 <= block.limit()) {
        offsetSeconds = block.getLong(at + 4);
      }
    }
    return new Link(block.getChar(8), ticksPerSecond, offsetSeconds);
  }

  private Link linkNumbered(int number) {
    if (number < 0 || number >= links.size()) {
      throw new Damage(
          "a packet names interface " + number + ", which the capture does not describe");
    }
    return links.get(number);
  }

  private Packet packet(
      ByteBuffer record, long offset, Link link, int at, int length, int wireLength) {
    int start = record.arrayOffset() + at;
    return new Packet(
        offset,
        lastTime,
        link.type(),
        record.array(),
        start,
        start + length,
        Integer.toUnsignedLong(wireLength));
  }

  private static int checkedLength(int length, int least) {
    if (length < least || length > LONGEST_BLOCK) {
      throw new Damage(
          "the capture is damaged: a record claims "
              + Words.count(Integer.toUnsignedLong(length), "byte"));
    }
    return length;
  }
}
