package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.Address;

/**
 * A closed page's entries as numbers. A day of them is most of what the analysis holds, and as
 * objects they would take three times the room and most of the garbage collector's time.
 *
 * @param texts the transports and the reasons for clearings, which the numbers refer to
 */
@SuppressWarnings("ArrayRecordComponent")
record PackedEntries(long[] numbers, List<String> texts) {
  private static final int WIDTH = 7;
  private static final int SENT = 1;
  private static final int REPLY = 2;
  private static final int BLOCKED = 4;
  private static final int PEER_HOME = 8;
  private static final int HAS_PEER = 16;
  private static final int CLEARING = 32;

  static PackedEntries of(List<HostEntry> entries) {
    long[] numbers = new long[entries.size() * WIDTH];
    List<String> texts = new ArrayList<>(2);
    int at = 0;
    for (HostEntry entry : entries) {
      String text = requireNonNullElse(entry.clearedFor, entry.transport);
      if (!texts.contains(text)) {
        texts.add(text);
      }
      Address peer = entry.peer;
      int flags =
          (entry.sent ? SENT : 0)
              | (entry.reply ? REPLY : 0)
              | (entry.blocked ? BLOCKED : 0)
              | (entry.peerHome ? PEER_HOME : 0)
              | (peer != null ? HAS_PEER : 0)
              | (entry.clearedFor != null ? CLEARING : 0);
      // An entry lies within a minute, so its span fits 36 bits of nanoseconds.
      long span = Duration.between(entry.time, entry.last).toNanos();
      numbers[at++] = entry.signature;
      numbers[at++] = entry.time.getEpochSecond();
      numbers[at++] = (long) entry.time.getNano() << 32 | entry.count;
      numbers[at++] = span << 16 | (long) texts.indexOf(text) << 8 | flags;
      numbers[at++] = (long) entry.ownPort << 32 | Integer.toUnsignedLong(entry.peerPort);
      numbers[at++] = peer == null ? 0 : peer.high();
      numbers[at++] = peer == null ? 0 : peer.low();
    }
    return new PackedEntries(numbers, texts);
  }

  long firstSecond() {
    return numbers[1];
  }

  List<HostEntry> unpack() {
    List<HostEntry> entries = new ArrayList<>();
    for (int at = 0; at < numbers.length; at += WIDTH) {
      HostEntry entry = new HostEntry();
      long flags = numbers[at + 3];
      String text = texts.get((int) (flags >> 8) & 0xff);
      entry.signature = numbers[at];
      entry.time = Instant.ofEpochSecond(numbers[at + 1], numbers[at + 2] >> 32);
      entry.count = (int) numbers[at + 2];
      entry.last = entry.time.plusNanos(flags >> 16);
      entry.sent = (flags & SENT) != 0;
      entry.reply = (flags & REPLY) != 0;
      entry.blocked = (flags & BLOCKED) != 0;
      entry.peerHome = (flags & PEER_HOME) != 0;
      entry.clearedFor = (flags & CLEARING) != 0 ? text : null;
      entry.transport = (flags & CLEARING) != 0 ? "" : text;
      entry.ownPort = (int) (numbers[at + 4] >> 32);
      entry.peerPort = (int) numbers[at + 4];
      entry.peer = (flags & HAS_PEER) != 0 ? new Address(numbers[at + 5], numbers[at + 6]) : null;
      entries.add(entry);
    }
    return entries;
  }
}
