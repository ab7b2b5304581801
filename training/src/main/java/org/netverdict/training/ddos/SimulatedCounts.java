package org.netverdict.training.ddos;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Subject;
import org.netverdict.core.event.CountSample;
import org.netverdict.ml.ddos.CountColumn;
import org.netverdict.ml.ddos.FloodKind;

/**
 * One host's count table: a noisy level with the bursts, downloads and crowds of real traffic, and
 * floods of several sizes. Columns, interval and the host's nature are drawn anew for each.
 */
final class SimulatedCounts {
  private static final int ROWS = 160;
  private static final Subject HOST = Subject.of("10.0.0.1");

  /** What is added to the usual traffic, as a multiple of it. */
  private record Rise(
      double times,
      int rows,
      boolean flood,
      FloodKind kind,
      double packetBytes,
      double sourcesTimes) {}

  private static final Rise NONE = new Rise(0, 0, false, FloodKind.CONNECTION, 0, 0);

  private final RandomDraws draws;
  private final int interval;
  private final boolean countsPackets;
  private final Set<CountColumn> columns = EnumSet.noneOf(CountColumn.class);
  private final double level;
  private final double noise;
  private final double spikes;
  private final double tcpShare;
  private final double icmpShare;
  private final double synShare;
  private final double packetBytes;

  SimulatedCounts(RandomDraws draws) {
    this.draws = draws;
    interval = draws.oneOf(1, 10, 10, 10, 10, 60, 60, 300);
    countsPackets = draws.chance(0.6);
    columns.add(countsPackets ? CountColumn.PACKETS : CountColumn.FLOWS);
    addIf(countsPackets && draws.chance(0.45), CountColumn.BYTES);
    addIf(countsPackets && draws.chance(0.25), CountColumn.FLOWS);
    addIf(draws.chance(0.45), CountColumn.TCP, CountColumn.UDP, CountColumn.ICMP);
    addIf(countsPackets && draws.chance(0.3), CountColumn.SYN);
    addIf(draws.chance(0.2), CountColumn.SOURCES);
    level = countsPackets ? draws.scale(1, 20_000) : draws.scale(0.05, 1000);
    noise = draws.scale(0.03, 0.6);
    spikes = draws.chance(0.15) ? draws.scale(3, 20) : 0;
    tcpShare = draws.even(0.15, 0.9);
    icmpShare = draws.scale(0.002, 0.05);
    synShare = draws.scale(0.01, 0.1);
    packetBytes = draws.even(200, 1000);
  }

  void teach(FeatureRecorder recorder) {
    Rise rise = NONE;
    int left = 0;
    double drift = 0;
    int spikePhase = draws.whole(0, 12);
    for (int i = 0; i < ROWS; i++) {
      if (left-- <= 0) {
        rise = i == 0 ? NONE : nextRise();
        left = rise.rows() - 1;
      }
      drift = 0.9 * drift + 0.25 * noise * draws.normal();
      double usual = level * Math.exp(drift + noise * draws.normal());
      usual *= spikes > 0 && i % 12 == spikePhase ? spikes : 1;
      recorder.teach(row(i, usual, level * rise.times() * Math.exp(0.08 * draws.normal()), rise));
    }
  }

  private Rise nextRise() {
    boolean has = columns.contains(CountColumn.TCP);
    int brief = Math.max(1, draws.whole(5, 40) / interval);
    if (draws.chance(0.03)) {
      FloodKind kind = List.of(FloodKind.SYN, FloodKind.UDP, FloodKind.ICMP).get(draws.whole(0, 3));
      // A flood smaller than the host's own swings cannot be labelled as one.
      double least = Math.max(1.5 * spikes, Math.max(1.5, Math.exp(3.5 * noise)));
      least =
          has && kind == FloodKind.SYN && !columns.contains(CountColumn.SYN)
              ? Math.max(least, 4)
              : least;
      least =
          kind == FloodKind.SYN && columns.contains(CountColumn.SYN) && level > 1000 ? 0.7 : least;
      least = has && !countsPackets ? 20 * (1 + 1 / level) : least;
      least =
          kind == FloodKind.ICMP && has ? Math.max(0.3, (countsPackets ? 200 : 40) / level) : least;
      double sourcesTimes = draws.chance(0.25) ? 0 : draws.scale(2, 300);
      boolean large = kind != FloodKind.SYN && (has || sourcesTimes > 0) && draws.chance(0.3);
      large &= has || columns.contains(CountColumn.SOURCES) || columns.contains(CountColumn.FLOWS);
      return new Rise(
          least * draws.scale(1, draws.chance(0.5) ? 5 : 300),
          draws.whole(1, draws.chance(0.8) ? 6 : 20),
          true,
          kind,
          kind == FloodKind.SYN
              ? draws.even(40, 74)
              : large ? draws.even(500, 1500) : draws.even(28, 600),
          sourcesTimes);
    }
    if (draws.chance(0.02) && columns.contains(CountColumn.BYTES)) {
      return new Rise(
          draws.scale(2, 3000),
          draws.whole(1, 8),
          false,
          FloodKind.CONNECTION,
          draws.even(900, 1500),
          0);
    }
    if (draws.chance(0.01) && columns.contains(CountColumn.SYN)) {
      double times = draws.scale(2, 15);
      return new Rise(times, draws.whole(1, 8), false, FloodKind.CONNECTION, packetBytes, times);
    }
    if (draws.chance(0.015) && has) {
      // A port scan, or a client that opens many connections at once.
      return new Rise(
          draws.scale(1, countsPackets ? 3 : 19), brief, false, FloodKind.TCP, packetBytes, 0);
    }
    if (draws.chance(0.01) && has && !countsPackets) {
      // Peer-to-peer software or a burst of name look-ups, which make many flows of few packets.
      return new Rise(draws.scale(1, 19), draws.whole(1, 20), false, FloodKind.UDP, packetBytes, 0);
    }
    if (draws.chance(0.01) && has) {
      return new Rise(
          draws.scale(0.2, 1) * (countsPackets ? 150 : 30) / level,
          brief,
          false,
          FloodKind.ICMP,
          84,
          0);
    }
    if (draws.chance(0.04) && noise > 0.08) {
      double times = draws.scale(0.5, 1 + 5 * noise);
      return new Rise(
          times,
          brief,
          false,
          draws.chance(0.5) ? FloodKind.UDP : FloodKind.CONNECTION,
          packetBytes,
          times / 2);
    }
    return NONE;
  }

  private CountSample row(int index, double usual, double added, Rise rise) {
    FloodKind kind = rise.kind();
    boolean crowd = kind == FloodKind.CONNECTION && rise.sourcesTimes() > 0;
    double tcp = usual * tcpShare + (kind == FloodKind.UDP || kind == FloodKind.ICMP ? 0 : added);
    double icmp = usual * icmpShare + (kind == FloodKind.ICMP ? added : 0);
    double syn = synShare * (usual + (crowd ? added : 0)) + (kind == FloodKind.SYN ? added : 0);
    double peers = level / 20 * (usual / level + rise.sourcesTimes());
    return new CountSample(
        Instant.ofEpochSecond(1_800_000_000L + (long) index * interval),
        Duration.ofSeconds(interval),
        HOST,
        count(CountColumn.PACKETS, usual + added),
        count(CountColumn.BYTES, usual * packetBytes + added * rise.packetBytes()),
        count(CountColumn.FLOWS, countsPackets ? peers : usual + added),
        count(CountColumn.TCP, tcp),
        count(CountColumn.UDP, usual + added - tcp - icmp),
        count(CountColumn.ICMP, icmp),
        count(CountColumn.SYN, syn),
        count(CountColumn.SOURCES, peers / 3),
        rise.flood() ? "attack" : "normal");
  }

  private double count(CountColumn column, double rate) {
    return columns.contains(column) ? Math.rint(Math.max(0, rate) * interval) : Double.NaN;
  }

  private void addIf(boolean condition, CountColumn... more) {
    if (condition) {
      columns.addAll(List.of(more));
    }
  }
}
