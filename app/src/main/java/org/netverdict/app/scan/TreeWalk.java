package org.netverdict.app.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.netverdict.app.Terminal;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.ml.nat.Port;
import org.netverdict.ml.nat.ProbeTree;

/**
 * DT-FS: walks the decision tree for all hosts level by level, probing only the ports on each path.
 */
final class TreeWalk {
  /**
   * Nmap sends three or four packets to these UDP ports. One standard request is enough: a NetBIOS
   * node status request (RFC 1002) and a DNS-SD service enumeration (RFC 6763).
   */
  private static final Map<Integer, String> REQUESTS =
      Map.of(
          137, "000100000001000000000000" + label("CK" + "A".repeat(30)) + "0000210001",
          5353,
              "000000000001000000000000"
                  + label("_services")
                  + label("_dns-sd")
                  + label("_udp")
                  + label("local")
                  + "00000c0001");

  private final ProbeTree tree;
  private final Nmap nmap;
  private final int rate;
  private final Terminal terminal;

  TreeWalk(ProbeTree tree, Nmap nmap, int rate, Terminal terminal) {
    this.tree = tree;
    this.nmap = nmap;
    this.rate = rate;
    this.terminal = terminal;
  }

  /** Returns each target's responses as one scan, stamped with the end of the walk. */
  List<HostScan> walk(List<Address> targets) throws InterruptedException {
    Map<Address, List<PortRange>> responses = new TreeMap<>();
    targets.forEach(target -> responses.put(target, new ArrayList<>()));
    List<Address> walking = targets;
    for (int level = 1; !walking.isEmpty(); level++) {
      Map<Port, List<Address>> byPort = new LinkedHashMap<>();
      for (Address host : walking) {
        tree.next(scan(host, responses.getOrDefault(host, List.of()), Instant.EPOCH))
            .ifPresent(port -> byPort.computeIfAbsent(port, _ -> new ArrayList<>()).add(host));
      }
      walking = new ArrayList<>();
      for (Map.Entry<Port, List<Address>> probe : byPort.entrySet()) {
        terminal
            .err()
            .println(
                "Level "
                    + level
                    + ": "
                    + probe.getKey()
                    + " on "
                    + Words.count(probe.getValue().size(), "host"));
        ScansRead read = new ScansRead(terminal);
        nmap.scan(probe.getValue(), options(probe.getKey()), read);
        for (HostScan answer : read.scans()) {
          List<PortRange> known = responses.get(answer.host().address());
          // A host that is down has no port in the report, and leaves the walk.
          if (known != null
              && answer.ports().stream()
                  .anyMatch(range -> range.contains(probe.getKey().number()))) {
            known.addAll(answer.ports());
            walking.add(Objects.requireNonNull(answer.host().address()));
          }
        }
        // Each run of Nmap sends its first probe at once.
        TimeUnit.MICROSECONDS.sleep(1_000_000 / rate);
      }
    }
    Instant end = Instant.now();
    return responses.entrySet().stream()
        .map(host -> scan(host.getKey(), host.getValue(), end))
        .toList();
  }

  private List<String> options(Port port) {
    List<String> options =
        new ArrayList<>(
            List.of(
                port.isTcp() ? "-sS" : "-sU",
                "-p",
                Integer.toString(port.number()),
                "--max-retries",
                "0",
                "--max-rate",
                Integer.toString(rate)));
    if (!port.isTcp() && REQUESTS.containsKey(port.number())) {
      options.addAll(List.of("--data", REQUESTS.get(port.number())));
    }
    return options;
  }

  private static String label(String text) {
    return HexFormat.of().toHexDigits((byte) text.length())
        + HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  private static HostScan scan(Address host, List<PortRange> ports, Instant time) {
    return new HostScan(
        time,
        "walk " + time,
        Subject.of(host),
        "",
        HostScan.Status.ASSUMED_UP,
        "user-set",
        Set.of(HostScan.TREE_WALK),
        List.copyOf(ports),
        true,
        HostScan.Timing.NONE,
        "");
  }
}
