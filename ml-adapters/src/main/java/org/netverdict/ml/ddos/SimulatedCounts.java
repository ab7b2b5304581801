package org.netverdict.ml.ddos;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Subject;
import org.netverdict.core.event.CountSample;

/**
 * One host's count table: a noisy level with the bursts, downloads and crowds of real traffic, and
 * floods of several sizes. Columns, interval and the host's nature are drawn anew for each.
 */
final class SimulatedCounts {
  private static final int ROWS = 160;
  private static final Subject HOST = Subject.of("10.0.0.1");

  /** What is added to the usual traffic, as a multiple of it. */
  private record Rise(
      double times, int rows, boolean flood, Kind kind, double packetBytes, double sourcesTimes) {}

  private static final Rise NONE = new Rise(0, 0, false, Kind.CONNECTED, 0, 0);

  private final Dice dice;
  private final int interval;
  private final boolean countsPackets;
  private final Set<Column> columns = EnumSet.noneOf(Column.class);
  private final double level;
  private final double noise;
  private final double spikes;
  private final double tcpShare;
  private final double icmpShare;
  private final double synShare;
  private final double packetBytes;

  SimulatedCounts(Dice dice) {
    this.dice = dice;
    interval = dice.oneOf(1, 10, 10, 10, 10, 60, 60, 300);
    countsPackets = dice.chance(0.6);
    columns.add(countsPackets ? Column.PACKETS : Column.FLOWS);
    addIf(countsPackets && dice.chance(0.45), Column.BYTES);
    addIf(countsPackets && dice.chance(0.25), Column.FLOWS);
    addIf(dice.chance(0.45), Column.TCP, Column.UDP, Column.ICMP);
    addIf(countsPackets && dice.chance(0.3), Column.SYN);
    addIf(dice.chance(0.2), Column.SOURCES);
    level = countsPackets ? dice.scale(1, 20_000) : dice.scale(0.05, 1000);
    noise = dice.scale(0.03, 0.6);
    spikes = dice.chance(0.15) ? dice.scale(3, 20) : 0;
    tcpShare = dice.even(0.15, 0.9);
    icmpShare = dice.scale(0.002, 0.05);
    synShare = dice.scale(0.01, 0.1);
    packetBytes = dice.even(200, 1000);
  }

  void teach(Lesson lesson) {
    Rise rise = NONE;
    int left = 0;
    double drift = 0;
    int spikePhase = dice.whole(0, 12);
    for (int i = 0; i < ROWS; i++) {
      if (left-- <= 0) {
        rise = i == 0 ? NONE : nextRise();
        left = rise.rows() - 1;
      }
      drift = 0.9 * drift + 0.25 * noise * dice.normal();
      double usual = level * Math.exp(drift + noise * dice.normal());
      usual *= spikes > 0 && i % 12 == spikePhase ? spikes : 1;
      lesson.teach(row(i, usual, level * rise.times() * Math.exp(0.08 * dice.normal()), rise));
    }
  }

  private Rise nextRise() {
    boolean has = columns.contains(Column.TCP);
    int brief = Math.max(1, dice.whole(5, 40) / interval);
    if (dice.chance(0.03)) {
      Kind kind = List.of(Kind.SYN, Kind.UDP, Kind.ICMP).get(dice.whole(0, 3));
      // A flood smaller than the host's own swings cannot be labelled as one.
      double least = Math.max(1.5 * spikes, Math.max(1.5, Math.exp(3.5 * noise)));
      least = has && kind == Kind.SYN && !columns.contains(Column.SYN) ? Math.max(least, 4) : least;
      least = kind == Kind.SYN && columns.contains(Column.SYN) && level > 1000 ? 0.7 : least;
      least = has && !countsPackets ? 20 * (1 + 1 / level) : least;
      least = kind == Kind.ICMP && has ? Math.max(0.3, (countsPackets ? 200 : 40) / level) : least;
      double sourcesTimes = dice.chance(0.25) ? 0 : dice.scale(2, 300);
      boolean large = kind != Kind.SYN && (has || sourcesTimes > 0) && dice.chance(0.3);
      large &= has || columns.contains(Column.SOURCES) || columns.contains(Column.FLOWS);
      return new Rise(
          least * dice.scale(1, dice.chance(0.5) ? 5 : 300),
          dice.whole(1, dice.chance(0.8) ? 6 : 20),
          true,
          kind,
          kind == Kind.SYN ? dice.even(40, 74) : large ? dice.even(500, 1500) : dice.even(28, 600),
          sourcesTimes);
    }
    if (dice.chance(0.02) && columns.contains(Column.BYTES)) {
      return new Rise(
          dice.scale(2, 3000), dice.whole(1, 8), false, Kind.CONNECTED, dice.even(900, 1500), 0);
    }
    if (dice.chance(0.01) && columns.contains(Column.SYN)) {
      double times = dice.scale(2, 15);
      return new Rise(times, dice.whole(1, 8), false, Kind.CONNECTED, packetBytes, times);
    }
    if (dice.chance(0.015) && has) {
      // A port scan, or a client that opens many connections at once.
      return new Rise(
          dice.scale(1, countsPackets ? 3 : 19), brief, false, Kind.TCP, packetBytes, 0);
    }
    if (dice.chance(0.01) && has && !countsPackets) {
      // Peer-to-peer software or a burst of name look-ups, which make many flows of few packets.
      return new Rise(dice.scale(1, 19), dice.whole(1, 20), false, Kind.UDP, packetBytes, 0);
    }
    if (dice.chance(0.01) && has) {
      return new Rise(
          dice.scale(0.2, 1) * (countsPackets ? 150 : 30) / level, brief, false, Kind.ICMP, 84, 0);
    }
    if (dice.chance(0.04) && noise > 0.08) {
      double times = dice.scale(0.5, 1 + 5 * noise);
      return new Rise(
          times,
          brief,
          false,
          dice.chance(0.5) ? Kind.UDP : Kind.CONNECTED,
          packetBytes,
          times / 2);
    }
    return NONE;
  }

  private CountSample row(int index, double usual, double added, Rise rise) {
    Kind kind = rise.kind();
    boolean crowd = kind == Kind.CONNECTED && rise.sourcesTimes() > 0;
    double tcp = usual * tcpShare + (kind == Kind.UDP || kind == Kind.ICMP ? 0 : added);
    double icmp = usual * icmpShare + (kind == Kind.ICMP ? added : 0);
    double syn = synShare * (usual + (crowd ? added : 0)) + (kind == Kind.SYN ? added : 0);
    double peers = level / 20 * (usual / level + rise.sourcesTimes());
    return new CountSample(
        Instant.ofEpochSecond(1_800_000_000L + (long) index * interval),
        Duration.ofSeconds(interval),
        HOST,
        count(Column.PACKETS, usual + added),
        count(Column.BYTES, usual * packetBytes + added * rise.packetBytes()),
        count(Column.FLOWS, countsPackets ? peers : usual + added),
        count(Column.TCP, tcp),
        count(Column.UDP, usual + added - tcp - icmp),
        count(Column.ICMP, icmp),
        count(Column.SYN, syn),
        count(Column.SOURCES, peers / 3),
        rise.flood() ? "attack" : "normal");
  }

  private double count(Column column, double rate) {
    return columns.contains(column) ? Math.rint(Math.max(0, rate) * interval) : Double.NaN;
  }

  private void addIf(boolean condition, Column... more) {
    if (condition) {
      columns.addAll(List.of(more));
    }
  }
}
