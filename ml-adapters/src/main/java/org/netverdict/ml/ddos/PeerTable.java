package org.netverdict.ml.ddos;

import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.state.State;

/**
 * What pairs of addresses have lately sent each other, which tells whether traffic is answered, was
 * asked for, or comes from a known peer. Both directions share 16 bytes, and a look-up reads one
 * bucket of four pairs. When a bucket is full, the pair with the least traffic gives way. The table
 * is also a cursor: {@link #seek} chooses the direction that the other methods work on.
 */
final class PeerTable {
  private static final int PAGES = 1 << 13;
  private static final int BUCKETS_IN_A_PAGE = 8;
  private static final int PAIR = 4;
  private static final int BUCKET = 4 * PAIR;

  private static final int KEY = 0;
  private static final int SECOND = 1;
  private static final int DATAGRAMS = 2;

  // The key's lowest byte. There is a SENT bit for each direction.
  private static final int SENT = 1;
  private static final int CONNECTED = 4;
  private static final int PRESSED = 8;
  private static final int QUIET_MINUTE = 16;
  private static final int QUIET_MINUTES = 3 * QUIET_MINUTE;
  private static final int TAG = ~0xff;

  private static final int KNOWN_AFTER_MINUTES = 2;
  private static final int CONTACT_SECONDS = 600;
  private static final int FORGOTTEN_SECONDS = 3600;

  /** QUIC acknowledges one packet in 2 to 20. */
  private static final int MOST_PACKETS_AN_ANSWER = 64;

  private final PagedTable pages;
  private int[] page = {};
  private int at;
  private int direction;

  PeerTable(State state) {
    pages = new PagedTable(state, "peers", 1, PAGES);
  }

  /** Returns the same number for both directions between two addresses. */
  static long hash(long sourceHigh, long sourceLow, long targetHigh, long targetLow) {
    return FloodTarget.hash(sourceHigh, sourceLow) + FloodTarget.hash(targetHigh, targetLow);
  }

  /** Reads a pair's bucket, so that the cache misses of several flows overlap. */
  int preload(long hash) {
    int[] found = pages.get(pageOf(hash));
    return found.length == 0 ? 0 : found[bucketOf(hash)];
  }

  /** Moves to what one address sends another, and tells whether the pair is in the table. */
  boolean seek(long sourceHigh, long sourceLow, long targetHigh, long targetLow) {
    long hash = hash(sourceHigh, sourceLow, targetHigh, targetLow);
    direction =
        (sourceHigh == targetHigh ? sourceLow < targetLow : sourceHigh < targetHigh) ? 0 : 1;
    page = pages.get(pageOf(hash));
    int first = bucketOf(hash);
    for (at = first; at < first + BUCKET && page.length > 0; at += PAIR) {
      if ((page[at + KEY] & TAG) == tagOf(hash)) {
        return true;
      }
    }
    return false;
  }

  boolean seek(Flow flow) {
    return seek(flow.sourceHigh, flow.sourceLow, flow.destinationHigh, flow.destinationLow);
  }

  /** Adds a flow that is no mere reply, and leaves the cursor on it. */
  void record(MeasuredFlow measured, long hash, long second) {
    boolean found = seek(measured.flow);
    pages.changed(pageOf(hash));
    if (!found) {
      if (page.length == 0) {
        page = pages.put(pageOf(hash), new int[BUCKETS_IN_A_PAGE * BUCKET]);
      }
      at = lightest(bucketOf(hash), second);
      reset(tagOf(hash), second);
    } else if (page[at + SECOND] != (int) second) {
      age(second);
    }
    FloodKind kind = measured.kind;
    // Of two ICMP flows with no type, the later is taken for the reply.
    if (kind != FloodKind.ICMP || measured.flow.icmpType >= 0 || !isContacted()) {
      page[at + KEY] |= SENT << direction | (kind == null ? CONNECTED : 0);
    }
    if (kind == FloodKind.UDP || kind == FloodKind.IP) {
      set(direction, datagrams(direction) + (float) measured.packets);
    }
  }

  /** Notes that the target is being pressed, so that this minute does not make the peer known. */
  void markPressed() {
    page[at + KEY] |= PRESSED;
  }

  /** Tells whether the target sends datagrams back, in proportion. */
  boolean isAnswered() {
    float answers = datagrams(1 - direction);
    return answers > 0 && answers * MOST_PACKETS_AN_ANSWER >= datagrams(direction);
  }

  /** Tells whether the target gets at least two datagrams for each that it sends. */
  boolean isLopsided() {
    return datagrams(direction) >= 2 * datagrams(1 - direction);
  }

  /** Tells whether the target has itself sent the source something other than a reply. */
  boolean isContacted() {
    return (page[at + KEY] & SENT << (1 - direction)) != 0;
  }

  /** Tells whether the two have had a TCP connection. */
  boolean isConnected() {
    return (page[at + KEY] & CONNECTED) != 0;
  }

  /** Tells whether the two were in touch for minutes in which nothing pressed the target. */
  boolean isKnown() {
    return (page[at + KEY] & QUIET_MINUTES) >= KNOWN_AFTER_MINUTES * QUIET_MINUTE;
  }

  private void age(long second) {
    int elapsed = (int) second - page[at + SECOND];
    if (elapsed > FORGOTTEN_SECONDS || elapsed < -Step.HORIZON_SECONDS) {
      reset(page[at + KEY] & TAG, second);
      return;
    }
    if (elapsed < 0) {
      return;
    }
    long minutes = Math.floorDiv(second, 60) - Math.floorDiv(second - elapsed, 60);
    page[at + SECOND] = (int) second;
    if (minutes > 0) {
      int key = page[at + KEY];
      boolean quiet = (key & PRESSED) == 0 && (key & QUIET_MINUTES) != QUIET_MINUTES;
      key = (quiet ? key + QUIET_MINUTE : key) & ~PRESSED;
      page[at + KEY] = elapsed > CONTACT_SECONDS ? key & ~(3 * SENT) : key;
      for (int way = 0; way < 2; way++) {
        float left = Math.scalb(datagrams(way), (int) -minutes);
        set(way, left < 0.1f ? 0 : left);
      }
    }
  }

  private void reset(int tag, long second) {
    page[at + KEY] = tag;
    page[at + SECOND] = (int) second;
    page[at + DATAGRAMS] = 0;
    page[at + DATAGRAMS + 1] = 0;
  }

  private int lightest(int first, long second) {
    int lightest = first;
    float least = Float.MAX_VALUE;
    for (at = first; at < first + BUCKET; at += PAIR) {
      int key = page[at + KEY];
      float idle = Math.abs((float) ((int) second - page[at + SECOND]));
      float weight = 1 + datagrams(0) + datagrams(1) + (key & (QUIET_MINUTES | CONNECTED));
      float worth = key == 0 ? 0 : weight / (30 + idle);
      if (worth < least) {
        least = worth;
        lightest = at;
      }
    }
    return lightest;
  }

  private float datagrams(int way) {
    return Float.intBitsToFloat(page[at + DATAGRAMS + way]);
  }

  private void set(int way, float datagrams) {
    page[at + DATAGRAMS + way] = Float.floatToRawIntBits(datagrams);
  }

  private static int pageOf(long hash) {
    return (int) hash & (PAGES - 1);
  }

  private static int bucketOf(long hash) {
    return ((int) hash >>> 16 & (BUCKETS_IN_A_PAGE - 1)) * BUCKET;
  }

  /** No tag is 0, which marks an empty place. */
  private static int tagOf(long hash) {
    return ((int) (hash >>> 32) & TAG) | 0x100;
  }
}
