package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.netverdict.core.Address;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;

/**
 * Charts the situation value and its forecast for each minute in which something happened, and the
 * next. The network's value is a sum over hosts, so that the parts of a site can be added up.
 */
final class SituationChart {

  private static final int HOSTS_A_MINUTE = 5;
  private static final Subject NETWORK = Subject.of("network");
  private static final List<String> NAMES =
      List.of("value", "forecast", "forecast_2", "forecast_3", "activity");
  private static final int ACTIVITY = 4;

  /** The minute being gathered. */
  static final class Open {
    long minute;
    long setAside;
    boolean due;
    List<Address> hosts = new ArrayList<>();
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Charted(Address host, double[] values, double rank) {}

  private final Site site;
  private final Store<Address, TrackedHost> hosts;
  private final Open open;
  private final SiteLink link;

  /** How many hosts of each criticality stand in each state. */
  private final Map<Severity, Map<Standing, Long>> standing = new EnumMap<>(Severity.class);

  SituationChart(Site site, State state, Store<Address, TrackedHost> hosts, SiteLink link) {
    this.link = link;
    this.site = site;
    this.hosts = hosts;
    this.open = state.single("chart", 1, Open.class, Open::new);
    recount();
  }

  void recount() {
    standing.clear();
    hosts.forEach((host, tracked) -> moved(host, Standing.GOOD, tracked.state.standing));
  }

  void moved(Address host, Standing from, Standing to) {
    Map<Standing, Long> counts =
        standing.computeIfAbsent(
            Valuation.criticality(site, host), _ -> new EnumMap<>(Standing.class));
    counts.merge(from, -1L, Long::sum);
    counts.merge(to, 1L, Long::sum);
  }

  void touch(Address host, TrackedHost tracked, Step step) {
    begin(Math.floorDiv(step.second(), 60));
    if (tracked.chartedMinute != open.minute) {
      tracked.chartedMinute = open.minute;
      open.hosts.add(host);
    }
  }

  void countSetAside(Step step) {
    begin(Math.floorDiv(step.second(), 60));
    open.setAside++;
  }

  private void begin(long minute) {
    if (!open.due) {
      open.due = true;
      open.minute = minute;
    }
  }

  long nextDue() {
    return open.due ? (open.minute + 1) * 60 : Long.MAX_VALUE;
  }

  void close(SituationModel model, Valuation valuation, Step step) {
    double[] resting = new double[NAMES.size()];
    Arrays.fill(resting, 0, ACTIVITY, held(valuation));
    double[] network = resting.clone();
    PriorityQueue<Charted> worst = new PriorityQueue<>(Comparator.comparingDouble(Charted::rank));
    for (Address host : open.hosts) {
      if (hosts.get(host) != null) {
        TrackedHost tracked = hosts.edit(host, _ -> new TrackedHost());
        tracked.chartedMinute = HostState.NEVER;
        double weight = valuation.weight(Valuation.criticality(site, host));
        double[] values = values(tracked, model, valuation);
        for (int i = 0; i < values.length; i++) {
          network[i] +=
              weight * (values[i] - (i == ACTIVITY ? 0 : valuation.of(tracked.state.standing)));
        }
        double rank = weight * values[0];
        if (worst.size() < HOSTS_A_MINUTE || rank > worst.element().rank()) {
          worst.add(new Charted(host, values, rank));
          if (worst.size() > HOSTS_A_MINUTE) {
            worst.remove();
          }
        }
      }
    }
    Map<String, Double> whole = named(network);
    whole.put("set_aside", (double) open.setAside);
    Instant time = Instant.ofEpochSecond(open.minute * 60);
    SeriesPoint point = new SeriesPoint(SituationModel.ANALYSIS, NETWORK, time, whole);
    link.chart(point, named(resting), step);
    open.hosts.clear();
    open.setAside = 0;
    open.minute++;
    open.due = network[ACTIVITY] > 0 && !step.isLast();
    for (Charted charted : worst.stream().sorted(Comparator.comparing(Charted::host)).toList()) {
      step.chart(
          new SeriesPoint(
              SituationModel.ANALYSIS, Subject.of(charted.host()), time, named(charted.values())));
      if (open.due && charted.values()[ACTIVITY] > 0) {
        touch(charted.host(), hosts.edit(charted.host(), _ -> new TrackedHost()), step);
      }
    }
  }

  private double held(Valuation valuation) {
    double sum = 0;
    for (var hostsOf : standing.entrySet()) {
      for (var count : hostsOf.getValue().entrySet()) {
        sum += valuation.weight(hostsOf.getKey()) * valuation.of(count.getKey()) * count.getValue();
      }
    }
    return sum;
  }

  private double[] values(TrackedHost tracked, SituationModel model, Valuation valuation) {
    Standing held = tracked.state.standing;
    // A host whose alerts come late must keep its own time.
    StageFilter filter = tracked.state.filter.copy();
    filter.advance(model, open.minute);
    double[] now = filter.now(model);
    double[] values = new double[NAMES.size()];
    Arrays.fill(values, valuation.of(held));
    if (held != Standing.COMPROMISED) {
      double[][] ahead = model.forecast(filter.recent(now));
      for (int step = 0; step < ahead.length; step++) {
        values[step + 1] = valuation.of(ahead[step], held);
      }
    }
    values[ACTIVITY] = valuation.of(now);
    return values;
  }

  private static Map<String, Double> named(double[] values) {
    Map<String, Double> named = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      named.put(NAMES.get(i), rounded(values[i]));
    }
    return named;
  }

  static double rounded(double value) {
    return Math.round(value * 100) / 100.0;
  }
}
