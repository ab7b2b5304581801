package org.netverdict.connectors.nmap;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.format.Source;

/** The hosts of one run, held until its end gives them their common time. */
final class ScanRun {
  private static final int MOST_HOSTS = 1 << 19;
  private static final int MOST_RANGES = 20_000_000;
  private static final int MOST_SHARED = 300_000;
  private static final int MOST_RECENT = 4096;
  static final String TOO_LARGE =
      "the run has more than the limit of "
          + Words.count(MOST_HOSTS, "host")
          + " or "
          + Words.count(MOST_RANGES, "port range")
          + "; scan in smaller blocks";

  /** A range that is not shared takes the memory of this many that are. */
  private static final int UNSHARED_WEIGHT = 40;

  private final Source source;
  private final ScanPlan plan = new ScanPlan();
  private final Map<Subject, HostElement.Result> hosts = new LinkedHashMap<>();
  private final Map<Subject, List<PortRange>> laterPorts = new HashMap<>();
  private final Map<PortRange, PortRange> sharedRanges = new HashMap<>();
  private final Map<List<PortRange>, List<PortRange>> sharedLists = new HashMap<>();
  private final IdentityHashMap<List<PortRange>, List<PortRange>> recentLists =
      new IdentityHashMap<>();
  private String arguments = "";
  private boolean masscan;
  private long started = -1;
  private long latest = -1;
  private boolean finished;
  private String failure = "";
  private HostScan.Scope counts = HostScan.Scope.UNKNOWN;
  private long ranges;

  ScanRun(Source source) {
    this.source = source;
  }

  ScanPlan plan() {
    return plan;
  }

  void start(XmlElement run) {
    arguments = run.text("args");
    masscan = run.text("scanner").equals("masscan");
    started = run.number("start");
    reach(started);
  }

  void summarise(XmlElement element) {
    if (element.name().equals("hosts")) {
      // masscan counts open ports there.
      counts =
          masscan
              ? counts
              : new HostScan.Scope(
                  "", element.count("up"), element.count("down"), element.count("total"), true);
    } else {
      reach(element.number("time"));
      finished = !element.text("exit").equals("error");
      failure = finished ? "" : "Nmap failed with " + Words.quoted(element.text("errormsg"));
    }
  }

  /** Adds a host, and tells whether there is room for another. */
  boolean add(HostElement element) {
    Subject address = element.address();
    HostElement.Result host = element.result();
    reach(element.ended());
    if (masscan && hosts.containsKey(address)) {
      laterPorts.computeIfAbsent(address, _ -> new ArrayList<>(2)).addAll(shared(host.ports()));
      ranges += host.ports().size();
    } else {
      hosts.put(
          address,
          new HostElement.Result(
              host.status(), host.reason().intern(), shared(host.ports()), host.timing()));
    }
    return hosts.size() <= MOST_HOSTS && ranges <= MOST_RANGES;
  }

  void release(long line, Consumer<Event> events) {
    if (!failure.isEmpty()) {
      source.rejectLine(line, failure, "");
    } else if (!finished) {
      source
          .reading()
          .assume(
              "a scan is incomplete: it was cut short after "
                  + Words.count(hosts.size(), "finished host"));
    }
    if (latest < 0 && !hosts.isEmpty()) {
      source.reading().assume("a scan has no time, and is dated by its file");
    }
    Instant time = latest < 0 ? source.modified() : Instant.ofEpochSecond(latest);
    String id =
        Fingerprint.of(arguments, started, time, hosts.size(), hosts.keySet().stream().findFirst());
    HostScan.Scope scope =
        new HostScan.Scope(arguments, counts.up(), counts.down(), counts.total(), finished);
    Set<String> techniques = masscan ? Set.of("masscan") : plan.techniques();
    boolean complete = !masscan && !(arguments + " ").matches("(?s).* --?open .*");
    hosts.forEach((address, host) ->
        events.accept(
            new HostScan(
                time,
                id,
                address,
                "",
                host.status(),
                host.reason(),
                techniques,
                ports(address, host),
                complete,
                host.timing(),
                "",
                scope)));
  }

  private List<PortRange> ports(Subject address, HostElement.Result host) {
    List<PortRange> later = laterPorts.get(address);
    return later == null
        ? host.ports()
        : List.copyOf(
            HostPorts.joined(Stream.concat(host.ports().stream(), later.stream()).toList()));
  }

  private void reach(long second) {
    latest = Math.max(latest, LocalTimes.instant(second, 0).getEpochSecond());
  }

  /** Most hosts of a large scan answer alike, so they share their ranges and lists of them. */
  private List<PortRange> shared(List<PortRange> ports) {
    if (recentLists.size() > MOST_RECENT) {
      recentLists.clear();
    }
    return recentLists.computeIfAbsent(ports, this::equalTo);
  }

  private List<PortRange> equalTo(List<PortRange> ports) {
    List<PortRange> list = sharedLists.get(ports);
    if (list == null) {
      list = List.of(ports.stream().map(this::shared).toArray(PortRange[]::new));
      ranges += list.size();
      if (sharedLists.size() < MOST_SHARED) {
        sharedLists.put(list, list);
      }
    }
    return list;
  }

  private PortRange shared(PortRange range) {
    PortRange known = sharedRanges.get(range);
    if (known != null) {
      return known;
    }
    ranges += UNSHARED_WEIGHT;
    if (sharedRanges.size() < MOST_SHARED) {
      sharedRanges.put(range, range);
    }
    return range;
  }
}
