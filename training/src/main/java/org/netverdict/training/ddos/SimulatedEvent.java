package org.netverdict.training.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/**
 * One pattern of traffic with all that goes with it: the exporter, the history and the bystanders.
 */
final class SimulatedEvent {
  static final int COMPLETED = Flow.SYN | Flow.ACK | Flow.PSH | Flow.FIN;

  private static final int HISTORY_MINUTES = 4;

  final RandomDraws draws;
  final TrafficPattern traffic;

  /** Whether the exporter reports both directions. */
  boolean twoWay;

  boolean sampled;

  /** Whether the exporter has been reporting for some minutes. */
  boolean history;

  /** How many times less of the same traffic there was in those minutes; 0 if there was none. */
  double rise;

  /** The records of completed connections to the same target, for each record of the traffic. */
  double connections;

  int millis;

  /** Whether it can be told from a harmless burst only in its last second. */
  boolean showsLate;

  SimulatedEvent(RandomDraws draws, int protocol) {
    this.draws = draws;
    traffic = new TrafficPattern(protocol);
    sampled = draws.chance(0.15);
    twoWay = !sampled && draws.chance(0.5);
    history = draws.chance(0.5);
    millis = draws.oneOf(1000, 2000, 3000, 4000, 10_000);
  }

  /** Has the exporter report one direction, and every packet of it. */
  void oneWay() {
    twoWay = false;
    sampled = false;
  }

  void bothWays() {
    twoWay = true;
    sampled = false;
  }

  /** Has the same traffic run before, at a rate that is between so many times lower. */
  void risesFrom(double least, double most) {
    history = true;
    rise = draws.scale(least, most);
  }

  /** Has the same peers in touch for minutes before, with hardly any traffic. */
  void knownPeers() {
    history = true;
    sampled = false;
    rise = traffic.rate / draws.scale(5, 40);
  }

  int fewSources() {
    return draws.chance(0.6) ? 1 : draws.whole(2, 4);
  }

  int someSources() {
    return draws.chance(0.6) ? fewSources() : draws.whole(4, 13);
  }

  int manySources() {
    return (int) draws.scale(16, 100_000);
  }

  int anySources() {
    return draws.chance(0.5) ? someSources() : manySources();
  }

  /** Spreads the traffic over a network, now and then. */
  void sometimesSpread() {
    traffic.targets = draws.chance(0.2) ? draws.whole(20, 250) : 1;
  }

  FlowScenario scenario(boolean flood) {
    int sampling = sampled ? (int) Math.max(2, traffic.rate / draws.scale(20, 500)) : 1;
    long start = FlowScenario.START * 1000;
    List<FlowBatch> before = new ArrayList<>();
    for (int minute = HISTORY_MINUTES; history && minute > 0; minute--) {
      FlowBatch batch = batch(start - (minute - 1) * 60_000L);
      if (rise > 0) {
        emitHistory(start - minute * 60_000L, batch);
      }
      before.add(batch);
    }
    // A long event is exported in one piece, as after an active time-out.
    int step = millis >= 10_000 && !traffic.neverRepeats ? millis : Math.min(1000, millis);
    int length =
        traffic.neverRepeats ? Math.min(millis, traffic.rate > 5000 ? 1000 : 3000) : millis;
    List<FlowBatch> event = new ArrayList<>();
    for (long from = start; from < start + length; from += step) {
      FlowBatch batch = batch(from + step - 1);
      traffic.emit(from, step, 1, sampling, batch);
      emitConnections(from, step, sampling, batch);
      (showsLate && from + step < start + length ? before : event).add(batch);
    }
    return new FlowScenario(
        before, event, flood ? traffic.target(0) : null, traffic.targets > 1, traffic.rate);
  }

  /** Only the rate of the history matters, so it comes in few records. */
  private void emitHistory(long from, FlowBatch batch) {
    int tuples = traffic.tuples;
    boolean connecting = traffic.detail == COMPLETED;
    traffic.tuples = connecting ? tuples : Math.min(tuples == 0 ? traffic.sources : tuples, 24);
    boolean neverRepeats = traffic.neverRepeats;
    traffic.neverRepeats = false;
    if (connecting) {
      emitOpenings(from, 60_000, traffic.rate / rise, batch);
    } else {
      traffic.emit(from, 60_000, 1 / rise, 1, batch);
    }
    traffic.tuples = tuples;
    traffic.neverRepeats = neverRepeats;
  }

  /** Sampling lets a few hundred records stand for all of a minute's connections. */
  private void emitOpenings(long from, int length, double rate, FlowBatch batch) {
    traffic.emit(
        from,
        length,
        rate / traffic.rate,
        (int) Math.max(2, rate / (2 * traffic.sources + 5)),
        batch);
  }

  private void emitConnections(long from, int length, int sampling, FlowBatch batch) {
    if (connections > 0) {
      TrafficPattern completed = new TrafficPattern(Flow.TCP);
      completed.detail = Flow.ACK | Flow.PSH;
      completed.route = traffic.route;
      completed.targets = traffic.targets;
      completed.sources = 100_000;
      completed.firstSource = 1 << 21;
      completed.sourcePort = TrafficPattern.clientPort();
      completed.port = TrafficPattern.fixed(443);
      completed.bytes = 500;
      completed.neverRepeats = true;
      completed.rate = Math.min(40_000_000.0 / length, connections * traffic.rate / sampling);
      completed.emit(from, length, 1, 1, batch);
    }
  }

  /** Starts a batch with the connections of another host, which show what the exporter sees. */
  private FlowBatch batch(long exported) {
    FlowBatch batch = new FlowBatch(Instant.ofEpochMilli(exported), "router", 64);
    Flow flow = new Flow();
    for (int client = 0; client < 6; client++) {
      flow.source(Address.v4(0x6400_0000 + client));
      flow.destination(Address.v4(0x0a09_0909));
      flow.protocol = Flow.TCP;
      flow.tcpFlags = flow.reverseTcpFlags = COMPLETED;
      flow.packets = 10;
      flow.bytes = 3001;
      flow.reversePackets = twoWay ? 10 : -1;
      flow.reverseBytes = twoWay ? 9001 : -1;
      flow.startMillis = flow.endMillis = exported - 1;
      batch.add(flow);
    }
    return batch;
  }
}
