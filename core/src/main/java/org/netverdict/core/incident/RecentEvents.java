package org.netverdict.core.incident;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.rule.Evidence;

/** The latest events of each host, from which an incident takes its sample. For one thread. */
public final class RecentEvents {
  private static final int MOST_HOSTS = 20_000;
  private static final int PER_HOST = 8;
  private static final int MOST_FLOWS = 65_536;
  private static final int MOST_FLOW_SEARCHES_A_SECOND = 50;
  private static final Duration OLDEST = Duration.ofDays(1);

  private record Entry(String sensor, Event event) {}

  private final Map<Address, List<Entry>> byHost = new LinkedHashMap<>(16, 0.75f, true);
  private final ArrayDeque<Entry> flows = new ArrayDeque<>();
  private long flowCount;
  private long searchSecond;
  private int searches;

  /** Takes events in the order in which they are judged. */
  public void add(String sensor, Event event) {
    Entry entry = new Entry(sensor, event);
    switch (event) {
      case FlowBatch batch -> {
        flows.addLast(entry);
        for (flowCount += Math.max(1, batch.size()); flowCount > MOST_FLOWS && flows.size() > 1; ) {
          flowCount -= Math.max(1, flows.removeFirst().event().size());
        }
      }
      case IdsAlert alert -> {
        keep(alert.source(), entry);
        keep(alert.destination(), entry);
      }
      case HostScan scan -> keep(scan.host().address(), entry);
      case CountSample row -> keep(row.host().address(), entry);
      case TcpSample sample -> keep(sample.client().address(), entry);
      default -> {}
    }
  }

  /** Returns a few events of the verdict's subject, of the kinds that its analysis reads. */
  public List<RawEvent> sample(Verdict verdict, Instant now) {
    Set<String> kinds =
        switch (verdict.analysis()) {
          case "situation" -> Set.of("alert");
          case "ddos" -> Set.of("flow", "count");
          case "scan", "nat" -> Set.of("scan");
          case "spot" -> Set.of("tcp");
          case "health" -> Set.of();
          default -> Set.of("alert", "flow");
        };
    List<RawEvent> found = new ArrayList<>();
    Address host = verdict.subject().address();
    for (Entry entry : host == null ? List.<Entry>of() : byHost.getOrDefault(host, List.of())) {
      if (kinds.contains(entry.event().kind())
          && entry.event().time().plus(OLDEST).isAfter(verdict.time())) {
        found.add(raw(entry, 0));
      }
    }
    if (kinds.contains("flow") && verdict.subject().location() != null && maySearch(now)) {
      found.addAll(flowsOf(verdict));
    }
    return found;
  }

  /** When the host's places are full, a repeat goes before the only alert of its signature. */
  private void keep(@Nullable Address host, Entry entry) {
    if (host == null) {
      return;
    }
    List<Entry> kept = byHost.computeIfAbsent(host, _ -> new ArrayList<>(2));
    if (kept.size() == PER_HOST) {
      int repeat = 0;
      while (repeat < PER_HOST && !isAlike(kept.get(repeat).event(), entry.event())) {
        repeat++;
      }
      kept.remove(repeat < PER_HOST ? repeat : firstRepeat(kept));
    }
    kept.add(entry);
    if (byHost.size() > MOST_HOSTS) {
      byHost.remove(byHost.keySet().iterator().next());
    }
  }

  private static int firstRepeat(List<Entry> kept) {
    for (int at = 0; at < kept.size() - 1; at++) {
      if (isAlike(kept.get(at).event(), kept.get(at + 1).event())) {
        return at;
      }
    }
    return 0;
  }

  private static boolean isAlike(Event one, Event other) {
    if (one instanceof IdsAlert left && other instanceof IdsAlert right) {
      return (left.signature().sid() == right.signature().sid()
          && left.signature().name().equals(right.signature().name()));
    }
    return one.getClass() == other.getClass();
  }

  private boolean maySearch(Instant now) {
    if (now.getEpochSecond() != searchSecond) {
      searchSecond = now.getEpochSecond();
      searches = 0;
    }
    return !flows.isEmpty() && searches++ < MOST_FLOW_SEARCHES_A_SECOND;
  }

  private List<RawEvent> flowsOf(Verdict verdict) {
    Network subject = Network.of(verdict.subject());
    Address peer = Parties.address(verdict, "destination");
    boolean victim = verdict.analysis().equals("ddos") && !Parties.isOutboundFlood(verdict);
    List<RawEvent> found = new ArrayList<>();
    Flow flow = new Flow();
    for (Entry entry : flows.reversed()) {
      FlowBatch batch = (FlowBatch) entry.event();
      for (int record = 0; record < batch.size() && found.size() < PER_HOST; record++) {
        batch.read(record, flow);
        Address source = new Address(flow.sourceHigh, flow.sourceLow);
        Address destination = new Address(flow.destinationHigh, flow.destinationLow);
        if ((subject.contains(destination) || (!victim && subject.contains(source)))
            && (peer == null || peer.equals(destination) || peer.equals(source))) {
          found.add(raw(entry, record));
        }
      }
      if (found.size() == PER_HOST) {
        break;
      }
    }
    return found;
  }

  private static RawEvent raw(Entry entry, int record) {
    Event event = entry.event();
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    event.describe(record, (name, value) -> fields.put(name, "".equals(value) ? null : value));
    return new RawEvent(
        event.time(), event.kind(), entry.sensor(), event.place(), Evidence.plainMap(fields));
  }
}
