package org.netverdict.ml.spot;

import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.LOSS_BASED;
import static org.netverdict.core.event.TcpMetric.SILENCE_MS;
import static org.netverdict.ml.spot.PathSignal.log;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The seconds that lead up to a window, and the path that it belongs to. */
final class WindowContext {
  record Feature(String name, ToDoubleFunction<WindowContext> value) {}

  static final List<Feature> FEATURES =
      List.of(
          new Feature("upload", c -> c.upload ? 1 : 0),
          new Feature("loss_based", c -> c.mean.get(LOSS_BASED)),
          new Feature("context_seconds", c -> Math.min(Transfer.CONTEXT_SECONDS, c.seconds)),
          new Feature("interval", c -> log(c.mean.get(INTERVAL_S), -2.3, 0)),
          new Feature(
              "longest_silence", c -> log((c.silence + 8) / (c.usual.shortestRtt() + 8), -2, 4)),
          new Feature("longest_silence_ms", c -> log(c.silence + 8, 2, 8)),
          new Feature("peak_speed", c -> Math.min(1.5, c.peak)),
          new Feature("unsteadiness", WindowContext::unsteadiness),
          new Feature("stalled_share", c -> c.stalled / c.seconds),
          new Feature("lossy_share", c -> c.mean.has(LOSS) ? c.mean.lossy : Double.NaN),
          new Feature(
              "lossy_change",
              c -> c.mean.has(LOSS) ? c.mean.lossy - c.usual.mean().lossy : Double.NaN),
          new Feature("connections", c -> log(PathSignal.connections(c.mean, c.usual), -1, 1)),
          new Feature("probes", c -> Math.sqrt(Math.min(500, c.last.probes))),
          new Feature("lost_probes", c -> Math.sqrt(Math.min(9, c.last.lostProbes))),
          new Feature("extra_lost_probes", WindowContext::extraLostProbes),
          new Feature("send_queue", c -> log(PathSignal.sendQueueSize(c.mean, c.usual), -4, 1)),
          new Feature(
              "send_queue_time", c -> log(PathSignal.sendQueueGrowth(c.mean, c.usual), -3, 2)),
          new Feature(
              "send_queue_round_trips",
              c -> log(PathSignal.sendQueueRoundTrips(c.mean, c.usual), -1, 3)),
          new Feature("usual_loss", c -> log(1 + 300 * c.usual.get(LOSS), 0, 6)),
          new Feature(
              "usual_near_queue",
              c -> log(1 + PathSignal.nearQueue(c.usual.mean(), c.usual), 0, 4)),
          new Feature(
              "usual_far_queue", c -> log(1 + PathSignal.farQueue(c.usual.mean(), c.usual), 0, 4)));

  private static final double STALLED_SPEED = 0.02;

  final PathReading mean;
  private final PathReading last;
  private final boolean upload;
  private final PathHistory.Usual usual;
  private double seconds;
  private double silence;
  private double peak;
  private double squares;
  private double stalled;

  WindowContext(List<PathReading> readings, boolean upload, PathHistory.Usual usual) {
    this.upload = upload;
    this.usual = usual;
    mean = PathReading.mean(readings);
    last = readings.get(readings.size() - 1);
    for (PathReading reading : readings) {
      double length = reading.get(INTERVAL_S);
      double speed = PathSignal.speed(reading, usual);
      seconds += length;
      silence = Math.max(silence, reading.get(SILENCE_MS));
      peak = Math.max(peak, speed);
      squares += length * speed * speed;
      stalled += speed < STALLED_SPEED ? length : 0;
    }
  }

  /** The throughput's deviation as a share of its mean. */
  private double unsteadiness() {
    double speed = PathSignal.speed(mean, usual);
    return log(
        0.02 + Math.sqrt(Math.max(0, squares / seconds - speed * speed)) / (speed + 0.001), -4, 1);
  }

  /** By how many deviations more probes were lost than the path's history leads one to expect. */
  private double extraLostProbes() {
    double expected = last.probes * usual.get(FIRST_HOP_LOSS);
    return Math.max(0, Math.min(4, (last.lostProbes - expected) / Math.sqrt(expected + 0.3)));
  }
}
