package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.netverdict.core.event.Flow;

/** Matches the TCP packets whose flags, under a mask, have a value. */
record TcpFlagTest(int mask, int value) {
  static final TcpFlagTest SYN = new TcpFlagTest(Flow.SYN | Flow.ACK, Flow.SYN);

  private static final List<String> NAMES = List.of("fin", "syn", "rst", "push", "ack", "urg");
  private static final int ALL = 0x3f;

  /**
   * Returns the tests that match the packets of a flow of one kind, which had these flags in all.
   */
  static List<TcpFlagTest> forFlow(FloodKind kind, int flags) {
    if (flags <= 0) {
      // Either the packets had no flags, or they were SYNs whose exporter gives none.
      return List.of(new TcpFlagTest(Flow.ACK, 0));
    }
    if (kind == FloodKind.SYN) {
      return List.of(SYN);
    }
    List<TcpFlagTest> tests = new ArrayList<>();
    if ((flags & Flow.SYN) != 0) {
      tests.add(new TcpFlagTest(Flow.SYN | Flow.ACK, Flow.SYN | Flow.ACK));
    }
    if ((flags & Flow.RST) != 0) {
      tests.add(new TcpFlagTest(Flow.RST, Flow.RST));
    }
    return tests.isEmpty() ? List.of(new TcpFlagTest(ALL, flags & ALL)) : tests;
  }

  boolean matches(int flags) {
    return (flags & mask) == value;
  }

  /** libpcap's {@code tcp[…]} reads only IPv4. */
  String pcap(boolean v4) {
    return v4
        ? "tcp[tcpflags] & " + pcapNames(mask) + " = " + pcapNames(value)
        : "ip6[6] = 6 and ip6[53] & 0x%02x = 0x%02x".formatted(mask, value);
  }

  /** Returns the test as a firewall's fields: the flags that are set, and those that are not. */
  Map<String, Object> fields() {
    return new TreeMap<>(Map.of("set", names(value), "clear", names(mask & ~value)));
  }

  private static String pcapNames(int flags) {
    List<String> names = names(flags);
    if (names.isEmpty() || flags == ALL) {
      return flags == 0 ? "0" : "0x3f";
    }
    String any = "tcp-" + String.join("|tcp-", names);
    return names.size() == 1 ? any : "(" + any + ")";
  }

  private static List<String> names(int flags) {
    return IntStream.range(0, NAMES.size())
        .filter(bit -> (flags >> bit & 1) != 0)
        .mapToObj(NAMES::get)
        .toList();
  }
}
