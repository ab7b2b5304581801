package org.netverdict.training.spot;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.netverdict.core.Words;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.spot.DirectedPath;
import org.netverdict.ml.spot.PathHistory;
import org.netverdict.ml.spot.PathReading;
import org.netverdict.ml.spot.PathSignal;
import org.netverdict.ml.spot.SpotFeatures;
import org.netverdict.ml.spot.Transfer;
import org.netverdict.training.model.TrainingRequest;

/**
 * One labelled transfer.
 *
 * @param label a class, or a class, a hyphen and a name for the case, as in "core-loss"
 */
record LabelledTransfer(DirectedPath route, String label, List<TcpSample> samples) {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  /** A slower sampler sees these only at the end of its interval. */
  private static final List<TcpMetric> MOMENTARY =
      List.of(TcpMetric.SILENCE_MS, TcpMetric.RTT_MS, TcpMetric.CWND_BYTES, TcpMetric.RWND_BYTES);

  /** Reads each file on its own, and returns each of its routes' runs in time order. */
  static List<List<LabelledTransfer>> read(List<Path> files, TrainingRequest request) {
    List<List<LabelledTransfer>> routes = new ArrayList<>();
    for (Path file : files) {
      Map<DirectedPath, List<LabelledTransfer>> byRoute = new TreeMap<>();
      request
          .reader()
          .read(
              List.of(file),
              event -> {
                if (event instanceof TcpSample sample
                    && !sample.label().isEmpty()
                    && sample.get(TcpMetric.THROUGHPUT_MBPS) >= 0) {
                  append(
                      byRoute.computeIfAbsent(DirectedPath.of(sample), _ -> new ArrayList<>()),
                      sample);
                }
              });
      byRoute.values().stream()
          .filter(runs -> runs.size() > 1 && runs.get(0).isHistory())
          .forEach(routes::add);
    }
    if (routes.isEmpty()) {
      throw new ModelException(
          "spot needs TCP samples with a label column; in each file, a path's first run must be"
              + " labelled normal, and others must follow");
    }
    return routes;
  }

  private static void append(List<LabelledTransfer> runs, TcpSample sample) {
    if (runs.isEmpty() || !runs.get(runs.size() - 1).continuesWith(sample)) {
      runs.add(new LabelledTransfer(DirectedPath.of(sample), sample.label(), new ArrayList<>()));
    }
    runs.get(runs.size() - 1).samples.add(sample);
  }

  private boolean continuesWith(TcpSample sample) {
    return label.equals(sample.label())
        && sample.time().isBefore(samples.get(samples.size() - 1).time().plus(LONGEST_PAUSE));
  }

  private boolean isHistory() {
    return truth() == SpotFeatures.NORMAL && samples.stream().anyMatch(Transfer::isActive);
  }

  int truth() {
    int index = SpotFeatures.CLASSES.indexOf(label.split("-", 2)[0].toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new ModelException(
          "unknown label " + Words.quoted(label) + Words.suggestion(label, SpotFeatures.CLASSES));
    }
    return index;
  }

  boolean has(TcpMetric metric) {
    return samples.stream().anyMatch(sample -> sample.metrics().containsKey(metric));
  }

  LabelledTransfer without(Set<TcpMetric> hidden) {
    List<TcpSample> kept = new ArrayList<>();
    for (TcpSample sample : samples) {
      Map<TcpMetric, Double> metrics = new HashMap<>(sample.metrics());
      metrics.keySet().removeAll(hidden);
      kept.add(
          new TcpSample(
              sample.time(), sample.client(), sample.server(), sample.upload(), metrics, label));
    }
    return new LabelledTransfer(route, label, kept);
  }

  /** Returns the readings after slow start, each the mean of so many samples. */
  Transfer transfer(PathHistory history, int samplesEach) {
    Transfer fine = new Transfer();
    samples.forEach(sample -> fine.add(sample, history));
    Transfer transfer = new Transfer();
    for (int end = samplesEach;
        fine.isUnderWay(history) && end <= fine.readings.size();
        end += samplesEach) {
      List<PathReading> parts = fine.readings.subList(end - samplesEach, end);
      PathReading reading = PathReading.mean(parts);
      PathReading last = parts.get(samplesEach - 1);
      reading.millis = last.millis;
      reading.probes = last.probes;
      reading.lostProbes = last.lostProbes;
      reading.set(TcpMetric.INTERVAL_S, samplesEach * reading.get(TcpMetric.INTERVAL_S));
      MOMENTARY.stream().filter(last::has).forEach(metric -> reading.set(metric, last.get(metric)));
      reading.noteLoss();
      transfer.readings.add(reading);
    }
    return transfer;
  }

  /** Tells whether the run was about as fast as the history, and lost no more. */
  boolean isLike(PathHistory history) {
    PathReading mean = PathReading.mean(transfer(history, 1).readings);
    PathHistory.Usual usual = history.usual();
    boolean lossier =
        mean.get(TcpMetric.LOSS) > 1.5 * usual.get(TcpMetric.LOSS) + 0.002
            || mean.get(TcpMetric.FIRST_HOP_LOSS) > usual.get(TcpMetric.FIRST_HOP_LOSS) + 0.005;
    return PathSignal.speed(mean, usual) >= 0.75 && !lossier;
  }

  /** Tells whether a fault was injected and had no effect to speak of. */
  boolean isHarmlessFault(PathHistory history) {
    return truth() != SpotFeatures.NORMAL && isLike(history);
  }

  PathHistory history(int samplesEach) {
    PathHistory history = new PathHistory();
    transfer(history, samplesEach).readings.forEach(history::add);
    return history;
  }
}
