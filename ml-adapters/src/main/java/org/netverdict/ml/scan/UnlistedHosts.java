package org.netverdict.ml.scan;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;

/** Recovers the addresses that Nmap was asked to scan, found down and left out of its report. */
final class UnlistedHosts {
  private static final int MOST_TARGETS = 1 << 20;
  private static final String OCTETS = "(?:\\*|[0-9,-]{1,80})";
  private static final Pattern TARGET =
      Pattern.compile(OCTETS + "(?:\\." + OCTETS + "){3}(?:/[0-9]{1,2})?");
  private static final Set<String> TAKE_AN_ADDRESS =
      Set.of("-S", "-D", "-b", "-sI", "--dns-servers", "--dns-server");

  private UnlistedHosts() {}

  /**
   * The missing addresses as hosts that are down; none unless they add up with Nmap's own counts.
   */
  static List<HostScan> of(List<HostScan> listed) {
    HostScan first = listed.get(0);
    HostScan.Scope run = first.scope();
    if (run.total() > MOST_TARGETS || run.total() == listed.size() || run.up() != listed.size()) {
      return List.of();
    }
    Set<Address> targets = new TreeSet<>();
    Set<Address> excluded = new HashSet<>();
    String before = "";
    for (String word : run.arguments().split("\\s+", -1)) {
      if (before.equals("--exclude")) {
        Stream.of(word.split(",", -1)).forEach(part -> expand(part, excluded));
      } else if (!TAKE_AN_ADDRESS.contains(before)) {
        expand(word, targets);
      }
      before = word;
    }
    targets.removeAll(excluded);
    if (targets.size() != run.total()
        || !listed.stream()
            .map(scan -> scan.host().address())
            .allMatch(address -> address != null && targets.remove(address))) {
      return List.of();
    }
    return targets.stream()
        .map(address ->
            new HostScan(
                first.time(),
                first.run(),
                Subject.of(address),
                "",
                HostScan.Status.DOWN,
                "no-response",
                Set.of(),
                List.of(),
                true,
                HostScan.Timing.NONE,
                ""))
        .toList();
  }

  /** Adds the IPv4 addresses of a target such as 10.0.0.0/24 or 10.0.1,2.10-20, if it is one. */
  private static void expand(String target, Set<Address> into) {
    if (!TARGET.matcher(target).matches()) {
      return;
    }
    String[] parts = target.split("[./]", -1);
    int hostBits = parts.length > 4 ? 32 - Math.min(32, Integer.parseInt(parts[4])) : 0;
    int[] addresses = {0};
    for (int place = 0; place < 4; place++) {
      int free = (1 << Math.max(0, Math.min(8, hostBits - 8 * (3 - place)))) - 1;
      BitSet named = octets(parts[place]);
      int[] values =
          IntStream.range(0, 256)
              .filter(value -> !named.get(value & ~free, (value | free) + 1).isEmpty())
              .toArray();
      if ((long) addresses.length * values.length + into.size() > MOST_TARGETS) {
        return;
      }
      addresses =
          IntStream.of(addresses)
              .flatMap(high -> IntStream.of(values).map(value -> (high << 8) | value))
              .toArray();
    }
    IntStream.of(addresses).mapToObj(Address::v4).forEach(into::add);
  }

  private static BitSet octets(String ranges) {
    BitSet values = new BitSet();
    for (String range : ranges.replace("*", "-").split(",", -1)) {
      if (range.matches("[0-9]{1,3}|[0-9]{0,3}-[0-9]{0,3}")) {
        String[] ends = range.split("-", -1);
        int first = ends[0].isEmpty() ? 0 : Integer.parseInt(ends[0]);
        int last = ends[ends.length - 1].isEmpty() ? 255 : Integer.parseInt(ends[ends.length - 1]);
        values.set(first, Math.max(first, last + 1));
      }
    }
    return values;
  }
}
