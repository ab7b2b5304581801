package org.netverdict.connectors.nmap;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.core.event.PortRange;

/** Gathers one host's ports, listed and folded, into ranges. */
final class HostPorts {
  private static final int MOST_RANGES = 4 * 65_536;
  private static final int MOST_FOLDS = 200;
  private static final Comparator<PortRange> ORDER =
      Comparator.comparing(PortRange::protocol).thenComparingInt(PortRange::first);

  /** Ports that Nmap only counted. */
  private record Fold(String state, String reason, int count) {}

  /** Folded ports whose list of numbers has not been read yet. */
  private record Listed(Fold fold, String protocol, String numbers) {}

  /** All that a host's ranges follow from. */
  private record Written(List<PortRange> ranges, List<Listed> listed, List<Fold> folds) {}

  private final ScanPlan plan;
  private final List<Listed> listed = new ArrayList<>();
  private final List<PortRange> ranges = new ArrayList<>();
  private final List<Fold> folds = new ArrayList<>();
  private String foldedState = "";
  private int unexplained;

  HostPorts(ScanPlan plan) {
    this.plan = plan;
  }

  void add(String protocol, int first, int count, String state, String reason, boolean fromPath) {
    if (ranges.size() >= MOST_RANGES) {
      throw new BadRecord("the host lists more ports than there are");
    }
    ranges.add(
        new PortRange(
            protocol,
            first,
            count,
            state,
            reason,
            Reasons.response(protocol, plan.technique(protocol), state, reason),
            fromPath));
  }

  void extraPorts(XmlElement element) {
    endFold();
    foldedState = element.text("state");
    unexplained = Math.min(Math.max(element.count("count"), 0), MOST_RANGES);
  }

  void extraReasons(XmlElement element) {
    String reason = Reasons.singular(element.text("reason"));
    int count = Math.min(Math.max(element.count("count"), 0), unexplained);
    unexplained -= count;
    if (listed.size() >= MOST_FOLDS || element.text("proto").isEmpty()) {
      fold(reason, count);
    } else {
      listed.add(
          new Listed(
              new Fold(foldedState, reason, count), element.text("proto"), element.text("ports")));
    }
  }

  /** Returns the ranges in order, with neighbours that answered alike joined. */
  List<PortRange> ranges() {
    endFold();
    return plan.once(new Written(List.copyOf(ranges), listed, List.copyOf(folds)), this::expand);
  }

  private List<PortRange> expand() {
    for (Listed group : listed) {
      BitSet numbers = ScanPlan.portList(group.numbers());
      if (numbers.cardinality() == group.fold().count()) {
        add(group.protocol(), numbers, group.fold().state(), group.fold().reason());
      } else if (group.fold().count() > 0) {
        folds.add(group.fold());
      }
    }
    if (!folds.isEmpty()) {
      unfold();
    }
    return List.copyOf(joined(ranges));
  }

  /** Sorts ranges and joins neighbours. Of two that start at one port, the first stands. */
  static List<PortRange> joined(List<PortRange> ranges) {
    List<PortRange> sorted = new ArrayList<>(ranges);
    sorted.sort(ORDER);
    List<PortRange> joined = new ArrayList<>();
    for (PortRange next : sorted) {
      PortRange last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null || last.first() < 0 || !last.protocol().equals(next.protocol())) {
        joined.add(next);
      } else if (last.first() + last.count() == next.first() && alike(last, next)) {
        joined.set(
            joined.size() - 1,
            new PortRange(
                last.protocol(),
                last.first(),
                last.count() + next.count(),
                last.state(),
                last.reason(),
                last.response(),
                last.fromPath()));
      } else if (!last.contains(next.first())) {
        joined.add(next);
      }
    }
    return joined;
  }

  private static boolean alike(PortRange one, PortRange other) {
    return one.state().equals(other.state())
        && one.reason().equals(other.reason())
        && one.fromPath() == other.fromPath();
  }

  private void add(String protocol, BitSet numbers, String state, String reason) {
    for (int first = numbers.nextSetBit(0); first >= 0; ) {
      int end = numbers.nextClearBit(first);
      add(protocol, first, end - first, state, reason, false);
      first = numbers.nextSetBit(end);
    }
  }

  private void endFold() {
    fold("", unexplained);
    unexplained = 0;
  }

  private void fold(String reason, int count) {
    if (folds.size() >= MOST_FOLDS) {
      throw new BadRecord("the host has more than " + MOST_FOLDS + " groups of folded ports");
    }
    if (count > 0) {
      folds.add(new Fold(foldedState, reason, count));
    }
  }

  /**
   * Old Nmap gives no numbers for folded ports. They are the probed ports that are not listed, and
   * can be assigned where one group accounts for all that is left of a protocol.
   */
  private void unfold() {
    Map<String, BitSet> left = plan.ports();
    for (PortRange range : ranges) {
      BitSet numbers = left.get(range.protocol());
      if (numbers != null) {
        numbers.clear(range.first(), range.first() + range.count());
      }
    }
    left.values().removeIf(BitSet::isEmpty);
    if (folds.size() == 1
        && folds.get(0).count() == left.values().stream().mapToInt(BitSet::cardinality).sum()) {
      left.forEach((protocol, numbers) ->
          add(protocol, numbers, folds.get(0).state(), folds.get(0).reason()));
      return;
    }
    List<String> protocols = folds.stream().map(fold -> protocol(fold, left)).toList();
    for (int i = 0; i < folds.size(); i++) {
      Fold fold = folds.get(i);
      BitSet numbers = left.get(protocols.get(i));
      if (numbers != null
          && numbers.cardinality() == fold.count()
          && Collections.frequency(protocols, protocols.get(i)) == 1) {
        add(protocols.get(i), numbers, fold.state(), fold.reason());
      } else {
        add(protocols.get(i), -1, fold.count(), fold.state(), fold.reason(), false);
      }
    }
  }

  private String protocol(Fold fold, Map<String, BitSet> left) {
    if (left.size() == 1) {
      return left.keySet().iterator().next();
    }
    boolean plainTcp = Set.of("syn", "connect").contains(plan.technique("tcp"));
    if (plainTcp && left.keySet().equals(Set.of("tcp", "udp"))) {
      if (fold.state().equals("open|filtered")
          || (fold.state().equals("closed") && fold.reason().equals("port-unreach"))) {
        return "udp";
      }
      if (fold.state().equals("filtered") && fold.reason().equals("no-response")) {
        return "tcp";
      }
    }
    return Reasons.protocol(fold.reason());
  }
}
