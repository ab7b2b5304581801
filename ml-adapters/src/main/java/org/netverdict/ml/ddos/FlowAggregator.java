package org.netverdict.ml.ddos;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
 * cost little. All time here is the export's, so a late exporter is folded as if it were not.
 */
final class FlowAggregator {
  /** Pressure is in seconds of traffic at the floor. */
  private static final double WATCHED = 0.5;

  /** A peer that sends to a host under this much pressure does not become known by it. */
  private static final double PRESSED = 2;

  private static final double MOST_PRESSURE_OF_A_SLOW_FLOW = 1.0 / 16;

  /** Long flows are exported at different times, so each must count for a few. */
  private static final double LONG_FLOW_PRESSURE = 4;

  /** Answered traffic is watched only this far over the floor. */
  private static final double ANSWERED_FLOORS = 8;

  private static final int AMPLIFIED_BYTES = 300;

  /** A connection to a stranger is counted for the charts only if it has this many packets. */
  private static final double WORTH_CHARTING = 1000;

  /** A smaller connection sends too few bare acknowledgements to need explaining. */
  private static final double WORTH_PAIRING = 32;

  private static final int FIRST_CLIENT_PORT = 32_768;
  private static final int LEAST_PACE = 15;
  private static final int MOST_PACE = 150;
  private static final int BREAK_SECONDS = 900;
  private static final int FLOWS_AT_A_TIME = 64;
  private static final Set<String> RELAYING_ROLES = Set.of("proxy", "gateway", "scanner");

  private final Site site;
  private final TargetTable table;
  private final PeerTable peers;
  private final UsualFlows usualFlows;
  private final ConnectionCounter connections;
  private final BusiestHosts busiest;
  private final SuspectTcpNetworks suspectTcp;
  private final PendingWindows pending;
  private final Store<String, ExporterView> exporters;

  private final MeasuredFlow[] ahead =
      Stream.generate(MeasuredFlow::new).limit(FLOWS_AT_A_TIME).toArray(MeasuredFlow[]::new);
  private final long[] pairs = new long[FLOWS_AT_A_TIME];
  private final FlowCounts.Hashes hashes = new FlowCounts.Hashes();
  private ExporterView exporter = new ExporterView();
  private Coverage.Span span = new Coverage.Span();
  private int exporterId;
  private long second;

  /** Keeps the compiler from dropping the reads that only fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private int preloaded;

  FlowAggregator(Site site, State state, PendingWindows pending) {
    this.site = site;
    this.pending = pending;
    table = new TargetTable(site, state);
    peers = new PeerTable(state);
    usualFlows = new UsualFlows(state);
    connections = state.single("connections", 1, ConnectionCounter.class, ConnectionCounter::new);
    busiest = state.single("busiest", 1, BusiestHosts.class, BusiestHosts::new);
    suspectTcp =
        state.single("tcp-suspicion", 1, SuspectTcpNetworks.class, SuspectTcpNetworks::new);
    exporters =
        state.store(
            new StoreSpec<>("exporters", 2, String.class, ExporterView.class),
            10_000,
            (_, _) -> false);
  }

  void fold(FlowBatch batch, FloodThresholds thresholds, Step step) {
    second = batch.time().getEpochSecond();
    exporterId = batch.exporter().hashCode();
    exporter = exporters.edit(batch.exporter(), _ -> new ExporterView());
    exporter.wholeFlags |= batch.exporter().equals(FlowBatch.CAPTURE);
    exporter.startBatch(second);
    span = exporter.coverage.add(second, BREAK_SECONDS);
    busiest.chart(table, second - span.since, step);
    long exportedMillis = batch.time().toEpochMilli();
    for (int record = 0; record < batch.size(); ) {
      int count = 0;
      for (; record < batch.size() && count < FLOWS_AT_A_TIME - 1; record++) {
        count = read(batch, record, exportedMillis, count);
      }
      pair(count);
      classify(count);
      for (int i = 0; i < count; i++) {
        foldFlow(ahead[i], thresholds);
      }
    }
  }

  /**
   * Removes and returns the windows that are ready, with what their flows' peers have done since.
   */
  NavigableMap<FloodTarget, PartialWindows> take(Step step) {
    return pending.take(step, this::complete);
  }

  /** Reads each direction of a record that has packets, and returns the next free place. */
  private int read(FlowBatch batch, int record, long exportedMillis, int place) {
    Flow flow = batch.read(record, ahead[place].flow);
    exporter.see(flow);
    boolean reverse = flow.reversePackets > 0 || (flow.reversePackets < 0 && flow.reverseBytes > 0);
    int next = prepare(ahead[place], exportedMillis) ? place + 1 : place;
    if (reverse) {
      Flow back = batch.read(record, ahead[next].flow);
      translate(back);
      back.reverse();
      next += prepare(ahead[next], exportedMillis) ? 1 : 0;
    }
    return next;
  }

  private boolean prepare(MeasuredFlow measured, long exportedMillis) {
    Flow flow = measured.flow;
    measured.publicLow = flow.translatedDestination == 0 ? 0 : translate(flow);
    measured.measure(exportedMillis, exporter.wholeFlags);
    measured.toHome = site.isHome(new Address(flow.destinationHigh, flow.destinationLow));
    return measured.packets > 0 && (flow.destinationHigh | flow.destinationLow) != 0;
  }

  /** Makes the home host behind a NAT device the destination, and returns the one it had; or 0. */
  private long translate(Flow flow) {
    long given = flow.destinationLow;
    if (flow.translatedDestination == 0
        || flow.destinationHigh != 0
        || !site.isHome(Address.v4(flow.translatedDestination))) {
      return 0;
    }
    flow.destinationLow = Address.v4Low(flow.translatedDestination);
    return given;
  }

  /**
   * Records all the flows first, so that an answer in the same datagram counts at once. Their
   * buckets are read in one tight loop before that, so that the cache misses overlap.
   */
  private void pair(int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      MeasuredFlow measured = ahead[i];
      Flow flow = measured.flow;
      measured.paired =
          measured.kind != null
              ? !measured.isReply()
              : flow.protocol == Flow.TCP
                  && (measured.packets >= WORTH_PAIRING || exporter.wantsTrial());
      if (measured.paired) {
        pairs[i] =
            PeerTable.hash(
                flow.sourceHigh, flow.sourceLow, flow.destinationHigh, flow.destinationLow);
        sum += peers.preload(pairs[i]);
      }
    }
    preloaded += sum;
    for (int i = 0; i < count; i++) {
      MeasuredFlow measured = ahead[i];
      if (measured.paired) {
        peers.record(measured, pairs[i], second);
        if (measured.kind == null && exporter.wantsTrial()) {
          exporter.addTrial(peers.isContacted());
        }
      }
    }
  }

  /**
   * Settles each flow's kind, and then reads the rows that are sure to be needed in the same way.
   */
  private void classify(int count) {
    long newest = pending.totals.newestFlowMillis;
    long oldest = Long.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      MeasuredFlow measured = ahead[i];
      newest = Math.max(newest, measured.endMillis);
      oldest = Math.min(oldest, measured.endMillis);
      if (measured.kind == null) {
        measured.kind = kindOfConnection(measured.flow);
      } else if (peers.seek(measured.flow)) {
        measured.kind = explain(measured);
      }
    }
    pending.totals.newestFlowMillis = newest;
    span.since = Math.min(span.since, oldest / 1000);
    int sum = 0;
    for (int i = 0; i < count; i++) {
      MeasuredFlow measured = ahead[i];
      if (measured.kind != null || measured.toHome) {
        sum += table.preload(measured.flow.destinationHigh, measured.flow.destinationLow);
      }
    }
    preloaded += sum;
  }

  private void foldFlow(MeasuredFlow measured, FloodThresholds thresholds) {
    Flow flow = measured.flow;
    FloodKind kind = measured.kind;
    long network = FloodTarget.networkLow(flow.destinationHigh, flow.destinationLow);
    if (kind == null) {
      boolean besideSuspects = suspectTcp.covers(flow.destinationHigh, network, second);
      if (besideSuspects || measured.toHome || measured.packets >= WORTH_CHARTING) {
        table.seek(flow.destinationHigh, flow.destinationLow, false, second);
        countForHost(measured, false);
      }
      if (besideSuspects) {
        table.seek(flow.destinationHigh, network, true, second);
        table.count(measured);
      }
      return;
    }
    double pressure = pressure(measured, kind, thresholds);
    offer(measured, kind, flow.destinationLow, false, pressure);
    boolean pressed = table.pressure() >= PRESSED;
    countForHost(measured, table.pressure() >= WATCHED && kind != FloodKind.ANSWERED);
    if (kind == FloodKind.ANSWERED || kind == FloodKind.CONNECTION) {
      return;
    }
    offer(measured, kind, network, true, pressure);
    table.count(measured);
    if ((kind == FloodKind.SYN || kind == FloodKind.TCP) && table.pressure() >= WATCHED / 4) {
      suspectTcp.mark(flow.destinationHigh, network, second);
    }
    if (pressed && measured.paired && peers.seek(flow)) {
      peers.markPressed();
    }
  }

  private @Nullable FloodKind kindOfConnection(Flow flow) {
    boolean many =
        flow.destinationPort < Math.max(FIRST_CLIENT_PORT, flow.sourcePort)
            && flow.tcpFlags > 0
            && (flow.tcpFlags & Flow.SYN) != 0
            && connections.isBusy(flow, second)
            && !RELAYING_ROLES.contains(site.roleOf(new Address(flow.sourceHigh, flow.sourceLow)));
    return many ? FloodKind.CONNECTION : null;
  }

  /** Returns the kind of a flow in the light of its pair, which is under the cursor. */
  private @Nullable FloodKind explain(MeasuredFlow measured) {
    FloodKind kind = requireNonNull(measured.kind);
    if (kind == FloodKind.SYN) {
      // The acknowledgements of a download, from an exporter that gives the first packet's flags.
      boolean download =
          !exporter.wholeFlags && measured.samples >= WORTH_PAIRING && peers.isConnected();
      return download ? null : kind;
    }
    if (!isExplained(kind, measured.flow.protocol, measured.detail(), measured.samples <= 2)) {
      return kind;
    }
    // What a home host's programs send out, and get answers to, needs no row for its destination.
    boolean outgoing = !measured.toHome && isFromHome(measured.flow) && !mayBeAmplified(measured);
    return (kind == FloodKind.UDP || kind == FloodKind.IP) && !outgoing ? FloodKind.ANSWERED : null;
  }

  /** Tells whether the pair under the cursor answers such a flow, or asked for it. */
  private boolean isExplained(FloodKind kind, int protocol, int detail, boolean lone) {
    return switch (kind) {
      case UDP, IP, ANSWERED -> peers.isAnswered();
      case TCP -> peers.isContacted() || (peers.isConnected() && !lone);
      case ICMP -> peers.isContacted() && (detail < 0 || MeasuredFlow.isReply(protocol, detail));
      case SYN, REFLECTION, CONNECTION -> false;
    };
  }

  private double pressure(MeasuredFlow measured, FloodKind kind, FloodThresholds thresholds) {
    double floor = thresholds.floor(kind);
    if (kind == FloodKind.CONNECTION) {
      return 1 / floor;
    }
    Flow flow = measured.flow;
    if (kind == FloodKind.ANSWERED
        && (measured.toHome || !mayBeAmplified(measured) || !isFromHome(flow))) {
      floor *= ANSWERED_FLOORS;
    } else if (isFromService(flow)) {
      floor = Math.min(floor, thresholds.floor(FloodKind.REFLECTION));
    }
    floor = thresholds.forSize(floor, measured.packetBytes());
    boolean lasting = measured.endMillis - measured.startMillis >= FlowWindow.MILLIS;
    return Math.max(
        Math.min(MOST_PRESSURE_OF_A_SLOW_FLOW, measured.packets / floor),
        measured.rate() / floor * (lasting ? LONG_FLOW_PRESSURE : 1));
  }

  /** Presses the flow's host or network, and folds it if that is watched. */
  private void offer(
      MeasuredFlow measured, FloodKind kind, long low, boolean network, double pressure) {
    Flow flow = measured.flow;
    table.seek(flow.destinationHigh, low, network, second);
    boolean wasWatched = table.pressure() >= WATCHED;
    table.press(pressure);
    double count = kind == FloodKind.CONNECTION ? flow.samplingRate : measured.packets;
    if (table.pressure() < WATCHED) {
      table.addUnwatched(kind, flow.egress, count, measured.startMillis);
      return;
    }
    PartialWindows partial = pending.of(new FloodTarget(flow.destinationHigh, low, network));
    int windows = partial.windows.size();

    if (!wasWatched) {
      // Flows that arrive in bursts would otherwise slip out of the watch between two bursts.
      table.press(WATCHED);
      addUnwatched(partial, measured);
    }
    if (partial.usual.length == 0) {
      partial.usual = table.meanRates(second - span.since);
      partial.usualIsKnown = measured.startMillis / 1000 >= span.since + FlowWindow.SECONDS;
    }
    partial.twoWay &= flow.samplingRate == 1 && !flow.undivided && exporter.seesBothDirections();
    partial.publicLow = network ? 0 : Math.max(partial.publicLow, measured.publicLow);
    partial.longestFlowMillis =
        Math.max(partial.longestFlowMillis, measured.endMillis - measured.startMillis);
    hashes.take(measured);
    int marks = marks(measured);
    // A connection counts when it is opened.
    long end = kind == FloodKind.CONNECTION ? measured.startMillis + 1 : measured.endMillis;
    partial.spread(
        measured.startMillis,
        end,
        second,
        (window, share, from, to) ->
            window
                .counts(kind, point(flow.egress))
                .add(measured, hashes, marks, count * share, from, to));
    pending.totals.windows += partial.windows.size() - windows;
  }

  private void addUnwatched(PartialWindows partial, MeasuredFlow latest) {
    TargetTable.Unwatched earlier = table.takeUnwatched(latest.endMillis);
    if (earlier.packets() > 0) {
      partial.spread(
          Math.min(earlier.sinceMillis(), latest.startMillis),
          latest.endMillis,
          second,
          (window, share, from, to) ->
              window
                  .counts(earlier.kind(), point(earlier.egress()))
                  .add(earlier.packets() * share, latest.flow.samplingRate, from, to));
    }
  }

  /** Ingress and egress are two points of observation, which may see the same packets. */
  private int point(boolean egress) {
    return egress ? ~exporterId : exporterId;
  }

  private int marks(MeasuredFlow measured) {
    Flow flow = measured.flow;
    long millis = measured.endMillis - measured.startMillis;
    double pace = measured.packets * 1000 / millis;
    return (isFromHome(flow) ? SampledFlow.FROM_HOME : 0)
        | (measured.kind == FloodKind.ANSWERED ? SampledFlow.ANSWERED : 0)
        | (measured.samples <= 2 ? SampledFlow.LONE : 0)
        | (flow.packets > 1 && flow.bytes % flow.packets != 0 ? SampledFlow.VARIED : 0)
        | (measured.samples > 2 && pace >= LEAST_PACE && pace <= MOST_PACE ? SampledFlow.PACED : 0);
  }

  private static boolean isFromService(Flow flow) {
    return flow.protocol == Flow.UDP
        && (flow.sourcePort < FIRST_CLIENT_PORT || flow.sourcePort <= flow.destinationPort);
  }

  private static boolean mayBeAmplified(MeasuredFlow measured) {
    return isFromService(measured.flow) && measured.packetBytes() >= AMPLIFIED_BYTES;
  }

  private boolean isFromHome(Flow flow) {
    return site.isHome(new Address(flow.sourceHigh, flow.sourceLow));
  }

  /** Counts the flow in its host's row, which is under the cursor. */
  private void countForHost(MeasuredFlow measured, boolean doubtful) {
    if (table.count(measured)) {
      busiest.offer(
          measured.flow.destinationHigh, measured.flow.destinationLow, table.packetsThisMinute());
    }
    if (table.takesExample(measured, doubtful)) {
      usualFlows.add(measured, second);
    }
  }

  /**
   * Marks the sampled flows by what their pairs have done, and sets apart those that it explains.
   */
  private void complete(FloodTarget target, PartialWindows partial) {
    long exported = Long.MIN_VALUE;
    for (FlowWindow window : partial.windows.values()) {
      exported = Math.max(exported, window.exported);
      for (FlowCounts counts : List.copyOf(window.counts)) {
        counts.sample.thin(counts.room());
        counts.sample.mark(flow -> marksOfPair(target, counts.kind, flow));
        FlowCounts answered = counts.kind == FloodKind.ANSWERED ? null : counts.splitAnswered();
        if (answered != null && counts.sample.isEmpty()) {
          window.counts.remove(counts);
        }
        if (answered != null && (counts.kind == FloodKind.UDP || counts.kind == FloodKind.IP)) {
          window.counts(FloodKind.ANSWERED, counts.exporter).merge(answered);
        }
      }
    }
    table.seek(target.high(), target.low(), target.network(), exported);
    partial.connections = table.recentConnections();
    partial.suspectTcp = table.recentSuspectTcp();
    partial.usualFlows = target.network() ? partial.usualFlows : usualFlows.of(target, exported);
  }

  private int marksOfPair(FloodTarget target, FloodKind kind, SampledFlow flow) {
    if (!peers.seek(flow.source().high(), flow.source().low(), target.high(), flow.targetLow())) {
      return 0;
    }
    boolean explained =
        isExplained(kind, flow.protocol(), flow.detail(), flow.is(SampledFlow.LONE));
    return (explained ? SampledFlow.ANSWERED : 0)
        | (explained && peers.isLopsided() ? SampledFlow.LOPSIDED : 0)
        | (peers.isContacted() ? SampledFlow.CONTACTED : 0)
        | (peers.isKnown() ? SampledFlow.KNOWN : 0);
  }
}
