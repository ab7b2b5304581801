package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.CONNECTIONS;
import static org.netverdict.core.event.TcpMetric.CWND_BYTES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_RTT_MS;
import static org.netverdict.core.event.TcpMetric.FRAME_DELAY_MS;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.INTER_ARRIVAL_MS;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.MIN_RTT_MS;
import static org.netverdict.core.event.TcpMetric.RTT_MS;
import static org.netverdict.core.event.TcpMetric.RWND_BYTES;
import static org.netverdict.core.event.TcpMetric.RWND_LIMITED;
import static org.netverdict.core.event.TcpMetric.RX_DROPS;
import static org.netverdict.core.event.TcpMetric.SEGMENT_FILL;
import static org.netverdict.core.event.TcpMetric.SEND_QUEUE_BYTES;
import static org.netverdict.core.event.TcpMetric.SILENCE_MS;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;
import static org.netverdict.core.event.TcpMetric.WINDOW_SCALE;

import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.netverdict.core.event.TcpMetric;

/** A measurement, put in terms that mean the same on a path of any rate and length. */
public record PathSignal(String name, ToDoubleBiFunction<PathReading, PathHistory.Usual> value) {
  /** The paper's seven parameters, as they are measured. */
  static final List<PathSignal> PAPER =
      Stream.of(
              THROUGHPUT_MBPS,
              RX_DROPS,
              FRAME_DELAY_MS,
              CWND_BYTES,
              RWND_BYTES,
              INTER_ARRIVAL_MS,
              RTT_MS)
          .map(metric -> new PathSignal(metric.field(), (now, usual) -> now.get(metric)))
          .toList();

  /** The same parameters beside the path's history, and what ss, iperf3 and a probe add. */
  static final List<PathSignal> RELATIVE =
      List.of(
          new PathSignal("throughput", (now, usual) -> Math.sqrt(Math.min(2, speed(now, usual)))),
          new PathSignal(
              "rx_drops", (now, usual) -> log(1 + now.get(RX_DROPS) / now.get(INTERVAL_S), 0, 5)),
          change("frame_delay", FRAME_DELAY_MS, 1),
          change("cwnd", CWND_BYTES, 1448),
          new PathSignal("rwnd", (now, usual) -> windowFill(now)),
          change("inter_arrival", INTER_ARRIVAL_MS, 0.01),
          change("rtt", RTT_MS, 1),
          new PathSignal(
              "cwnd_use", (now, usual) -> log(now.inFlight() / (now.get(CWND_BYTES) + 1), -3, 1)),
          new PathSignal("queue", (now, usual) -> log(rttGrowth(now, usual), -0.2, 2)),
          new PathSignal(
              "min_rtt",
              (now, usual) -> log((now.get(MIN_RTT_MS) + 3) / (usual.shortestRtt() + 3), 0, 1.5)),
          new PathSignal("loss", (now, usual) -> log(1 + 300 * now.get(LOSS), 0, 6)),
          change("loss_change", LOSS, 0.003),
          new PathSignal("rwnd_limited", (now, usual) -> now.get(RWND_LIMITED)),
          new PathSignal("backlog", (now, usual) -> now.get(BACKLOG)),
          new PathSignal(
              "silence",
              (now, usual) -> log((now.get(SILENCE_MS) + 8) / (usual.shortestRtt() + 8), -2, 3)),
          new PathSignal(
              "segment_fill", (now, usual) -> log(1.002 - now.get(SEGMENT_FILL), -7, -2)),
          change("first_hop_rtt", FIRST_HOP_RTT_MS, 1),
          new PathSignal("first_hop_queue", (now, usual) -> log(1 + nearQueue(now, usual), 0, 4)),
          new PathSignal(
              "first_hop_loss",
              (now, usual) ->
                  log(
                      1 + 300 * Math.max(0, now.get(FIRST_HOP_LOSS) - usual.get(FIRST_HOP_LOSS)),
                      0,
                      3)),
          new PathSignal("far_queue", (now, usual) -> log(farQueueGrowth(now, usual), -2, 2)),
          new PathSignal(
              "near_share",
              (now, usual) ->
                  (nearQueue(now, usual) + 1)
                      / (nearQueue(now, usual) + farQueue(now, usual) + 2)));

  public static double speed(PathReading now, PathHistory.Usual usual) {
    return now.get(THROUGHPUT_MBPS) / usual.get(THROUGHPUT_MBPS);
  }

  /** For how long the server's queue would last, as a multiple of the usual. */
  static double sendQueueGrowth(PathReading now, PathHistory.Usual usual) {
    return sendQueueSize(now, usual) / speed(now, usual);
  }

  /** A server bound by its buffer holds one round trip of data. Any other holds several. */
  static double sendQueueRoundTrips(PathReading now, PathHistory.Usual usual) {
    double roundTrip =
        now.get(MIN_RTT_MS) < usual.shortestRtt() ? now.get(MIN_RTT_MS) : usual.shortestRtt();
    return now.get(SEND_QUEUE_BYTES) / (125 * now.get(THROUGHPUT_MBPS) * (roundTrip + 1));
  }

  static double sendQueueSize(PathReading now, PathHistory.Usual usual) {
    return (now.get(SEND_QUEUE_BYTES) + 1448) / (usual.get(SEND_QUEUE_BYTES) + 1448);
  }

  static double rttGrowth(PathReading now, PathHistory.Usual usual) {
    return (now.get(RTT_MS) + 3) / (usual.shortestRtt() + 3);
  }

  static double farQueueGrowth(PathReading now, PathHistory.Usual usual) {
    return (farQueue(now, usual) + 5) / (farQueue(usual.mean(), usual) + 5);
  }

  static double nearQueue(PathReading now, PathHistory.Usual usual) {
    return Math.max(0, now.get(FIRST_HOP_RTT_MS) - usual.shortestFirstHop());
  }

  static double farQueue(PathReading now, PathHistory.Usual usual) {
    return Math.max(0, now.get(RTT_MS) - usual.shortestRtt() - nearQueue(now, usual));
  }

  /** The window that the server of a download advertises is not the one that its data fills. */
  private static double windowFill(PathReading now) {
    return !now.has(CWND_BYTES)
        ? Double.NaN
        : log(now.inFlight() / (now.get(RWND_BYTES) + 1), -3, 1);
  }

  /** Fewer connections have less window between them, with no change at the server. */
  static double windowSize(PathReading now, PathHistory.Usual usual) {
    double size =
        now.get(RWND_BYTES) / usual.get(RWND_BYTES) / Math.min(1, connections(now, usual));
    double largest = StrictMath.pow(2, now.get(WINDOW_SCALE) - usual.get(WINDOW_SCALE));
    return Double.isNaN(size) || largest < size ? largest : size;
  }

  static double connections(PathReading now, PathHistory.Usual usual) {
    return now.get(CONNECTIONS) / usual.get(CONNECTIONS);
  }

  /** The floor is the size of the metric's noise, so that a change within it counts for little. */
  private static PathSignal change(String name, TcpMetric metric, double floor) {
    return new PathSignal(
        name,
        (now, usual) -> log((now.get(metric) + floor) / (usual.get(metric) + floor), -2.5, 2.5));
  }

  static double log(double value, double lowest, double highest) {
    return Math.max(lowest, Math.min(highest, StrictMath.log(value)));
  }
}
