package org.netverdict.ml.ddos;

import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Folds flows into mergeable partial windows. It knows nothing of baselines, models or incidents.
 *
 * <p>A suspect flow updates two rows of the {@link TargetTable}, its host's and its network's. Only
 * a target whose suspect traffic nears a floor gets windows, which is why millions of destinations
 * cost little.
 */
final class FlowFolder {
  /** The times between which an exporter has reported without a long break. */
  static final class Exporter {
    long since = Long.MAX_VALUE;
    long last;
  }

  /** What waits for the next step. */
  static final class Pending {
    int windows;
    int targets;
    long newestFlowMillis;
  }

  /** Pressure is in seconds of traffic at the floor. */
  private static final double WATCHED = 0.5;

  private static final double MOST_PRESSURE_OF_A_SLOW_FLOW = 1.0 / 16;
  private static final double WORTH_HOLDING = 1.0 / 128;

  /** One stream of UDP or of a tunnel is everyday traffic, unless it is this far over the floor. */
  private static final double LONE_STREAM = 8;

  /** A connection to a stranger is counted for the charts only if it has this many packets. */
  private static final double WORTH_CHARTING = 1000;

  private static final int PRELOADED_FLOWS = TargetTable.MOST_ANNOUNCED / 2;
  private static final int CROWD = 128;
  private static final int CROWD_SAMPLING = 16;
  private static final int BREAK_SECONDS = 900;
  private static final int HELD_SECONDS = 30;
  private static final int MOST_WINDOWS = 100_000;
  private static final int MOST_TARGETS = 10_000;

  private final Site site;
  private final TargetTable table;
  private final Busiest busiest;
  private final HeldFlows held;
  private final Pending pending;
  private final TcpSuspicion suspicion;
  private final Store<String, Exporter> exporters;
  private final Store<Target, PartialWindows> partials;
  private final Flow[] ahead =
      Stream.generate(Flow::new).limit(PRELOADED_FLOWS).toArray(Flow[]::new);

  /** Which of the flows ahead are completed connections to a home host. */
  private final boolean[] toHome = new boolean[PRELOADED_FLOWS];

  private final Tally.Reading reading = new Tally.Reading();
  private final Tally.Reading heldReading = new Tally.Reading();
  private Flow flow = ahead[0];
  private Exporter exporter = new Exporter();
  private int exporterId;
  private long second;

  FlowFolder(Site site, State state) {
    this.site = site;
    table = new TargetTable(site, state);
    busiest = state.single("busiest", 1, Busiest.class, Busiest::new);
    held = state.single("held", 1, HeldFlows.class, HeldFlows::new);
    suspicion = state.single("tcp-suspicion", 1, TcpSuspicion.class, TcpSuspicion::new);
    pending = state.single("pending", 1, Pending.class, Pending::new);
    exporters =
        state.store(
            new StoreSpec<>("exporters", 1, String.class, Exporter.class), 10_000, (k, v) -> false);
    partials =
        state.store(
            new StoreSpec<>("partials", 1, Target.class, PartialWindows.class),
            10 * MOST_TARGETS,
            (target, partial) -> false);
  }

  void fold(FlowBatch batch, Limits limits, Step step) {
    second = step.second();
    busiest.chart(table, second - exporter(batch).since, step);
    long exportedMillis = batch.time().toEpochMilli();
    for (int first = 0; first < batch.size(); first += ahead.length) {
      int count = Math.min(ahead.length, batch.size() - first);
      preload(batch, first, count);
      for (int i = 0; i < count; i++) {
        flow = ahead[i];
        reading.measure(flow, exportedMillis);
        if (reading.packets > 0 && (flow.destinationHigh | flow.destinationLow) != 0) {
          foldFlow(batch, first + i, toHome[i], limits);
        }
      }
    }
  }

  private void foldFlow(FlowBatch batch, int record, boolean home, Limits limits) {
    pending.newestFlowMillis = Math.max(pending.newestFlowMillis, reading.endMillis);
    exporter.since = Math.min(exporter.since, reading.endMillis / 1000);
    long network = Target.networkLow(flow.destinationHigh, flow.destinationLow);
    if (reading.kind == Kind.CONNECTED
        && !suspicion.covers(flow.destinationHigh, network, second)) {
      if (home || reading.packets >= WORTH_CHARTING) {
        table.seek(flow.destinationHigh, flow.destinationLow, false, second);
        count(false);
      }
      return;
    }
    double pressure = pressure(limits);
    boolean owedToHost = !offer(flow.destinationLow, false, pressure);
    boolean owedToNetwork = !offer(network, true, pressure);
    if ((reading.kind == Kind.SYN || reading.kind == Kind.TCP) && table.pressure() >= WATCHED / 4) {
      suspicion.mark(flow.destinationHigh, network, second);
    }
    if (pressure >= WORTH_HOLDING && (owedToHost || owedToNetwork)) {
      HeldFlows.Held copy = held.claim();
      batch.read(record, copy.flow);
      copy.exporter = exporterId;
      copy.exportedMillis = reading.exportedMillis;
      copy.owedToHost = owedToHost;
      copy.owedToNetwork = owedToNetwork;
    }
  }

  /** Takes what a collector has folded. */
  void add(Folded folded) {
    PartialWindows partial = partials.edit(folded.target(), unused -> new PartialWindows());
    pending.targets += partial.usual.length == 0 ? 1 : 0;
    pending.windows += partial.merge(folded.windows(), folded.collector());
  }

  /** Tells whether so much is waiting that it must be taken before the second is over. */
  boolean isFull() {
    return pending.windows >= MOST_WINDOWS || pending.targets >= MOST_TARGETS;
  }

  /** Returns the second in which the latest flow of all ended. */
  long newestFlow() {
    return pending.newestFlowMillis / 1000;
  }

  /** Removes and returns what has been folded since the last call. */
  NavigableMap<Target, PartialWindows> take() {
    if (partials.size() == 0) {
      return Collections.emptyNavigableMap();
    }
    NavigableMap<Target, PartialWindows> taken = new TreeMap<>();
    partials.forEach(taken::put);
    taken.keySet().forEach(partials::remove);
    pending.windows = 0;
    pending.targets = 0;
    return taken;
  }

  /** Reads the next flows, and has the rows that they are sure to need fetched together. */
  private void preload(FlowBatch batch, int first, int count) {
    for (int i = 0; i < count; i++) {
      Flow next = batch.read(first + i, ahead[i]);
      long high = next.destinationHigh;
      boolean suspect = Kind.of(next) != Kind.CONNECTED;
      toHome[i] = !suspect && site.isHome(new Address(high, next.destinationLow));
      if (suspect || toHome[i]) {
        table.announce(high, next.destinationLow);
      }
      if (suspect) {
        table.announce(high, Target.networkLow(high, next.destinationLow));
      }
    }
    table.preload();
  }

  private Exporter exporter(FlowBatch batch) {
    exporterId = batch.exporter().hashCode();
    exporter = exporters.edit(batch.exporter(), name -> new Exporter());
    if (Math.abs(second - exporter.last) > BREAK_SECONDS) {
      exporter.since = second;
    }
    exporter.last = second;
    return exporter;
  }

  private double pressure(Limits limits) {
    if (reading.kind == Kind.CONNECTED) {
      return 0;
    }
    double floor = limits.floor(reading.kind);
    boolean stream = reading.kind == Kind.UDP || reading.kind == Kind.IP;
    return Math.max(
        Math.min(MOST_PRESSURE_OF_A_SLOW_FLOW, reading.packets / floor),
        reading.rate() / (stream ? LONE_STREAM * floor : floor));
  }

  /** Counts the flow for its host or its network, and tells whether that target is watched. */
  private boolean offer(long low, boolean network, double pressure) {
    table.seek(flow.destinationHigh, low, network, second);
    boolean wasWatched = table.pressure() >= WATCHED;
    table.press(pressure);
    boolean watched = table.pressure() >= WATCHED;
    if (watched && isFolded()) {
      Target target = new Target(flow.destinationHigh, low, network);
      PartialWindows partial = partials.edit(target, unused -> new PartialWindows());
      if (!wasWatched) {
        // Flows that arrive in bursts would otherwise slip out of the watch between two bursts.
        table.press(WATCHED);
        partial.addConnections(reading, exporterId, table.connectionsThisSecond());
        held.release(target, copy -> foldHeld(partial, target, copy));
      }
      if (partial.usual.length == 0) {
        pending.targets++;
        partial.usual = table.meanRates(second - exporter.since);
        partial.usualIsKnown = reading.startMillis / 1000 >= exporter.since + Window.SECONDS;
      }
      add(partial, target, flow, reading, exporterId);
    }
    count(network);
    return watched;
  }

  /** Of a crowd's connections only the number matters, so one in a few stands for the others. */
  private boolean isFolded() {
    boolean crowd = reading.kind == Kind.CONNECTED && table.connectionsThisSecond() >= CROWD;
    reading.standsFor = crowd ? CROWD_SAMPLING : 1;
    return !crowd || Target.hash(flow.sourcePort, flow.sourceLow) % CROWD_SAMPLING == 0;
  }

  private void count(boolean network) {
    if (table.count(reading.kind, reading.packets) && !network) {
      busiest.offer(flow.destinationHigh, flow.destinationLow, table.packetsThisMinute());
    }
  }

  private void foldHeld(PartialWindows partial, Target target, HeldFlows.Held copy) {
    if (Math.abs(second - copy.exportedMillis / 1000) <= HELD_SECONDS) {
      heldReading.measure(copy.flow, copy.exportedMillis);
      table.discount(heldReading.kind, heldReading.packets);
      add(partial, target, copy.flow, heldReading, copy.exporter);
    }
  }

  private void add(PartialWindows partial, Target target, Flow one, Tally.Reading read, int from) {
    read.identify(one);
    boolean fromHome =
        read.kind != Kind.CONNECTED && site.isHome(new Address(one.sourceHigh, one.sourceLow));
    pending.windows += partial.add(target, one, read, from, fromHome);
  }
}
