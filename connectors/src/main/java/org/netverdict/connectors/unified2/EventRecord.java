package org.netverdict.connectors.unified2;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.snort.RuleNames;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.Source;

/** Reads one event record. Records have grown over the years, so any tail is ignored. */
final class EventRecord {
  static final int HEADER = 8;
  static final int SHORTEST = HEADER + 52;

  private static final int SNORT_3 = 114;
  private static final int SECOND = HEADER + 8;
  private static final int MICROSECOND = HEADER + 12;
  private static final int RULE = HEADER + 16;
  private static final int AFTER_RULE = HEADER + 36;
  private static final int LONGEST = 4096;
  private static final List<String> SNORT_2_ACTIONS = List.of("", "drop", "wdrop", "cdrop");
  private static final List<String> SNORT_3_STATUSES = List.of("", "cant_", "would_", "force_");
  private static final List<String> SNORT_3_ACTIONS =
      List.of("trust", "allow", "hold", "retry", "rewrite", "drop", "block", "reset");

  private final Source source;
  private final RuleNames names;
  private final Signatures signatures;
  private boolean namelessNoted;

  EventRecord(Source source) {
    this.source = source;
    this.names = RuleNames.load(source.options());
    this.signatures = new Signatures(names::complete);
  }

  static boolean isEvent(int type) {
    return shortest(type) > 0;
  }

  /** Tells whether an event plausibly starts there. {@link #SHORTEST} bytes must follow. */
  static boolean startsAt(ByteBuffer bytes, int at) {
    int needed = shortest(bytes.getInt(at));
    int length = bytes.getInt(at + 4);
    return needed > 0
        && length >= needed
        && length <= LONGEST
        && unsigned(bytes, at + MICROSECOND) < 1_000_000;
  }

  IdsAlert read(ByteBuffer bytes) {
    int type = bytes.getInt(0);
    if (bytes.limit() < SHORTEST || !startsAt(bytes, 0)) {
      throw new BadRecord("the event of type " + type + " has a wrong length or time");
    }
    Instant time = LocalTimes.instant(unsigned(bytes, SECOND), unsigned(bytes, MICROSECOND) * 1000);
    if (type == SNORT_3) {
      int addresses = AFTER_RULE + 12;
      int ports = addresses + 36;
      int versions = bytes.get(ports + 8);
      String action =
          word(SNORT_3_STATUSES, bytes.get(ports + 10))
              + word(SNORT_3_ACTIONS, bytes.get(ports + 11));
      return alert(
          bytes,
          time,
          signature(bytes, RULE, RULE + 4),
          snort3Address(bytes, addresses, versions >> 4),
          snort3Address(bytes, addresses + 16, versions & 15),
          ports,
          bytes.get(ports + 9),
          action);
    }
    int width = shortest(type) == shortest(7) ? 4 : 16;
    int ports = AFTER_RULE + 2 * width;
    return alert(
        bytes,
        time,
        signature(bytes, RULE + 4, RULE),
        address(bytes, AFTER_RULE, width),
        address(bytes, AFTER_RULE + width, width),
        ports,
        bytes.get(ports + 4),
        word(SNORT_2_ACTIONS, bytes.get(ports + 7)));
  }

  private static IdsAlert alert(
      ByteBuffer bytes,
      Instant time,
      Signature signature,
      @Nullable Address from,
      @Nullable Address to,
      int ports,
      byte protocol,
      String action) {
    return Alerts.of(
        time,
        signature,
        from,
        bytes.getChar(ports),
        to,
        bytes.getChar(ports + 2),
        Flow.transport(Byte.toUnsignedInt(protocol)),
        action);
  }

  private Signature signature(ByteBuffer bytes, int gidAt, int sidAt) {
    long gid = unsigned(bytes, gidAt);
    long sid = unsigned(bytes, sidAt);
    RuleNames.Entry known = names.of(gid, sid);
    if (known.message().isEmpty() && !namelessNoted) {
      namelessNoted = true;
      source
          .reading()
          .assume(
              "unified2 holds no rule names, so some alerts have only their numbers (set"
                  + " --rule-map)");
    }
    String classification = names.classification(unsigned(bytes, RULE + 12));
    return signatures.of(
        gid,
        sid,
        unsigned(bytes, RULE + 8),
        known.message(),
        classification,
        unsigned(bytes, RULE + 16));
  }

  /** Returns the least length of an event of that type, or 0 for other records. */
  private static int shortest(int type) {
    return switch (type) {
      case 7, 99, 104, 111 -> 52;
      case 72, 100, 105, 112 -> 76;
      case SNORT_3 -> 96;
      default -> 0;
    };
  }

  private static @Nullable Address snort3Address(ByteBuffer bytes, int at, int version) {
    return version == 4 ? address(bytes, at + 12, 4) : version == 6 ? address(bytes, at, 16) : null;
  }

  private static Address address(ByteBuffer bytes, int at, int width) {
    return width == 4
        ? Address.v4(bytes.getInt(at))
        : new Address(bytes.getLong(at), bytes.getLong(at + 8));
  }

  private static String word(List<String> words, int index) {
    return index >= 0 && index < words.size() ? words.get(index) : "";
  }

  private static long unsigned(ByteBuffer bytes, int at) {
    return Integer.toUnsignedLong(bytes.getInt(at));
  }
}
