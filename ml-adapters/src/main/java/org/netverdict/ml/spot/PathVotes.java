package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_PROBES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_RTT_MS;
import static org.netverdict.core.event.TcpMetric.FRAME_DELAY_MS;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.LOSS_BASED;
import static org.netverdict.core.event.TcpMetric.RTT_MS;
import static org.netverdict.core.event.TcpMetric.RWND_LIMITED;
import static org.netverdict.core.event.TcpMetric.RX_DROPS;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.facts.PathFinding;
import org.netverdict.core.facts.PathGroup;
import org.netverdict.core.rule.Thresholds;

/** The votes of a route's latest windows, and what was measured over the same time. */
final class PathVotes {
  final DirectedPath route;
  final String cell;
  private final PathState track;
  private final PathHistory.Usual usual;
  private final PathReading now;
  private final int[] votes = new int[SpotFeatures.CLASSES.size()];
  private final int windows;
  private double seconds;
  private double probes;
  private final double firstHopLoss;

  PathVotes(DirectedPath route, String cell, PathState track, List<PathReading> voters) {
    this.route = route;
    this.cell = cell;
    this.track = track;
    usual = track.history.usual();
    now = PathReading.mean(voters);
    windows = voters.size();
    PathReading last = voters.get(windows - 1);
    firstHopLoss = last.probes > 0 ? last.lostProbes / last.probes : now.get(FIRST_HOP_LOSS);
    for (PathReading voter : voters) {
      votes[voter.vote]++;
      seconds += voter.get(INTERVAL_S);
      if (voter.has(FIRST_HOP_LOSS)) {
        probes +=
            voter.has(FIRST_HOP_PROBES) ? voter.get(FIRST_HOP_PROBES) : Double.POSITIVE_INFINITY;
      }
    }
  }

  double threshold(Thresholds thresholds, String key) {
    return thresholds.at(route.client(), cell, key);
  }

  double share(int vote) {
    return (double) votes[vote] / windows;
  }

  /** Time in which a mostly busy sender had nothing to send is not held against the path. */
  double speed() {
    return PathSignal.speed(now, usual) / (now.get(BACKLOG) >= 0.5 ? now.get(BACKLOG) : 1);
  }

  PathFinding finding(
      Step step,
      Instant time,
      @Nullable ModelId model,
      PathGroup serverPaths,
      PathGroup cellPaths) {
    String flooded = flooded(step, time);
    Map<String, Object> evidence = evidence();
    evidence.put("slow_clients", serverPaths.slowClients());
    evidence.put("slow_servers", cellPaths.slowServers());
    evidence.put("flooded", flooded.isEmpty() ? null : flooded);
    return new PathFinding(
        route.client(),
        time,
        model,
        route.server(),
        route.upload(),
        cell,
        track.history.seconds(),
        track.firstTransfer == track.transfer.number,
        seconds,
        share(SpotFeatures.ACCESS),
        share(SpotFeatures.CORE),
        share(SpotFeatures.SERVER),
        speed(),
        now.get(BACKLOG),
        PathSignal.connections(now, usual),
        PathSignal.sendQueueSize(now, usual),
        PathSignal.sendQueueGrowth(now, usual),
        PathSignal.sendQueueRoundTrips(now, usual),
        now.get(RWND_LIMITED),
        PathSignal.windowSize(now, usual),
        now.windowUse(),
        now.get(LOSS),
        track.provisional ? Double.NaN : usual.get(LOSS),
        now.get(LOSS_BASED) > 0,
        now.has(TcpMetric.CWND_BYTES),
        PathSignal.rttGrowth(now, usual),
        (now.get(FRAME_DELAY_MS) + 1) / (usual.get(FRAME_DELAY_MS) + 1),
        dropRate(now) - dropRate(usual.mean()),
        usual.mean().has(FIRST_HOP_RTT_MS)
            && (now.has(FIRST_HOP_RTT_MS) || now.has(FIRST_HOP_LOSS)),
        probes,
        PathSignal.nearQueue(now, usual),
        firstHopLoss,
        PathSignal.farQueueGrowth(now, usual),
        track.standing,
        track.standing.isEmpty() ? 0 : (time.getEpochSecond() - track.faultSince) / 3600.0,
        flooded,
        serverPaths,
        cellPaths,
        evidence);
  }

  private String flooded(Step step, Instant time) {
    return Stream.of(route.server().address(), route.client().address())
        .filter(end -> end != null && step.profile(end, time).outcome("ddos").equals("attack"))
        .map(String::valueOf)
        .findFirst()
        .orElse("");
  }

  private Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("client", route.client());
    evidence.put("server", route.server());
    evidence.put("direction", route.upload() ? "upload" : "download");
    evidence.put("cell", cell);
    for (TcpMetric metric :
        List.of(
            THROUGHPUT_MBPS,
            RTT_MS,
            LOSS,
            RWND_LIMITED,
            FRAME_DELAY_MS,
            FIRST_HOP_RTT_MS,
            FIRST_HOP_LOSS)) {
      evidence.put(metric.field(), now.get(metric));
      evidence.put("usual_" + metric.field(), usual.get(metric));
    }
    evidence.put("loss_percent", 100 * now.get(LOSS));
    evidence.put("windows", windows);
    Map<String, Integer> tally = new LinkedHashMap<>();
    evidence.put("votes", tally);
    for (int vote = 0; vote < votes.length; vote++) {
      tally.put(SpotFeatures.CLASSES.get(vote), votes[vote]);
    }
    evidence.put("access_windows", votes[SpotFeatures.ACCESS]);
    evidence.put("core_windows", votes[SpotFeatures.CORE]);
    evidence.put("history_seconds", track.history.seconds());
    return evidence;
  }

  private static double dropRate(PathReading reading) {
    return reading.get(RX_DROPS) / reading.get(INTERVAL_S);
  }
}
