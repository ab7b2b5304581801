package org.netverdict.connectors.nmap;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Literals;
import org.netverdict.core.event.PortRange;

/** Which ports a run probed, and how. */
final class ScanPlan {
  private static final int MOST_PROTOCOLS = 16;
  private static final int MOST_EXPANDED = 1024;

  private final Map<Object, List<PortRange>> expanded = new HashMap<>();
  private final Map<String, String> techniques = new TreeMap<>();
  private final Map<String, BitSet> ports = new TreeMap<>();

  /** Most hosts of a run are written alike, so their ranges are worked out once. */
  List<PortRange> once(Object written, Supplier<List<PortRange>> ranges) {
    List<PortRange> known = expanded.get(written);
    if (known == null) {
      known = ranges.get();
      if (expanded.size() < MOST_EXPANDED && known.size() < MOST_EXPANDED) {
        expanded.put(written, known);
      }
    }
    return known;
  }

  void add(XmlElement scanInfo) {
    expanded.clear();
    if (ports.size() < MOST_PROTOCOLS) {
      ports.put(scanInfo.text("protocol"), portList(scanInfo.text("services")));
      techniques.put(scanInfo.text("protocol"), scanInfo.text("type"));
    }
  }

  boolean probesPorts() {
    return ports.values().stream().anyMatch(numbers -> !numbers.isEmpty());
  }

  Set<String> techniques() {
    return Collections.unmodifiableSet(new TreeSet<>(techniques.values()));
  }

  /** Returns the scan type used for a protocol, or empty text. */
  String technique(String protocol) {
    return techniques.getOrDefault(protocol, "");
  }

  /** Returns, by protocol, a copy of the ports that were probed. */
  Map<String, BitSet> ports() {
    Map<String, BitSet> copy = new TreeMap<>();
    ports.forEach((protocol, numbers) -> copy.put(protocol, (BitSet) numbers.clone()));
    return copy;
  }

  /** Reads a list such as "1-21,23". */
  static BitSet portList(String text) {
    BitSet numbers = new BitSet();
    for (int at = 0; at < text.length(); ) {
      int comma = text.indexOf(',', at);
      int end = comma < 0 ? text.length() : comma;
      int dash = at;
      while (dash < end && text.charAt(dash) != '-') {
        dash++;
      }
      int first = Literals.port(Literals.count(text.substring(at, dash), "a port"));
      int last =
          dash == end
              ? first
              : Literals.port(Literals.count(text.substring(dash + 1, end), "a port"));
      if (first < 0 || last < first) {
        throw BadRecord.not("a range of ports", text.substring(at, end));
      }
      numbers.set(first, last + 1);
      at = end + 1;
    }
    return numbers;
  }
}
