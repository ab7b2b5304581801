package org.netverdict.training.spot;

import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.CWND_BYTES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_PROBES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_RTT_MS;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.INTER_ARRIVAL_MS;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.MIN_RTT_MS;
import static org.netverdict.core.event.TcpMetric.RWND_BYTES;
import static org.netverdict.core.event.TcpMetric.RWND_LIMITED;
import static org.netverdict.core.event.TcpMetric.SEGMENT_FILL;
import static org.netverdict.core.event.TcpMetric.SILENCE_MS;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.spot.PathHistory;
import org.netverdict.ml.spot.SpotFeatures;
import org.netverdict.ml.spot.SpotType;
import org.netverdict.ml.spot.Transfer;
import weka.core.Instance;
import weka.core.Instances;

/** Makes training rows. Each run also appears with less measured, as users' inputs have. */
final class SpotExamples {
  static final Set<TcpMetric> PROBE = Set.of(FIRST_HOP_RTT_MS, FIRST_HOP_LOSS, FIRST_HOP_PROBES);

  private static final Set<TcpMetric> NOT_IN_PAPER =
      Set.of(MIN_RTT_MS, LOSS, RWND_LIMITED, BACKLOG, SILENCE_MS, SEGMENT_FILL);
  private static final Set<TcpMetric> OFTEN_MISSING =
      Set.of(CWND_BYTES, RWND_BYTES, INTER_ARRIVAL_MS, SILENCE_MS, SEGMENT_FILL);

  private record View(Set<TcpMetric> hidden, int samplesEach, double weight) {}

  private static final List<View> AS_MEASURED = List.of(new View(Set.of(), 1, 1));
  private static final List<View> VIEWS =
      List.of(
          new View(Set.of(), 1, 3),
          new View(PROBE, 1, 1),
          new View(Set.of(), 10, 0.5),
          new View(PROBE, 10, 0.5),
          new View(NOT_IN_PAPER, 3, 0.3),
          new View(union(NOT_IN_PAPER, PROBE), 3, 0.3),
          new View(OFTEN_MISSING, 10, 0.3),
          new View(union(OFTEN_MISSING, PROBE), 10, 0.3));

  private SpotExamples() {}

  static Instances of(List<List<LabelledTransfer>> routes, SpotFeatures features) {
    return of(routes, features, features == SpotFeatures.RELATIVE ? VIEWS : AS_MEASURED);
  }

  /** Returns the rows with nothing hidden. */
  static Instances asMeasured(List<List<LabelledTransfer>> routes, SpotFeatures features) {
    return of(routes, features, AS_MEASURED);
  }

  /** Returns evenly spaced rows, no more than {@code most}. */
  static Instances thinned(Instances data, int most) {
    Instances some = new Instances(data, 0);
    for (int i = 0; i < data.size(); i += 1 + data.size() / most) {
      some.add(data.get(i));
    }
    return some;
  }

  private static Instances of(
      List<List<LabelledTransfer>> routes, SpotFeatures features, List<View> views) {
    Instances data = features.schema().dataset(SpotType.NAME);
    for (List<LabelledTransfer> all : routes) {
      PathHistory first = all.get(0).history(1);
      // A fault that did nothing would teach that healthy runs are faulty.
      List<LabelledTransfer> runs =
          all.stream().filter(run -> !run.isHarmlessFault(first)).toList();
      List<LabelledTransfer> healthy =
          runs.stream()
              .filter(run -> run.truth() == SpotFeatures.NORMAL && run.isLike(first))
              .limit(3)
              .toList();
      for (View view : all.get(0).has(FIRST_HOP_RTT_MS) ? views : AS_MEASURED) {
        List<LabelledTransfer> seen = runs.stream().map(run -> run.without(view.hidden())).toList();
        for (LabelledTransfer past : healthy) {
          PathHistory history = seen.get(runs.indexOf(past)).history(view.samplesEach());
          for (int i = 0; i < runs.size(); i++) {
            if (i != runs.indexOf(past)) {
              add(data, features, seen.get(i), history, view);
            }
          }
        }
      }
    }
    if (data.isEmpty()) {
      throw new ModelException("no run is longer than its slow start; record runs of 5 s or more");
    }
    return data;
  }

  private static void add(
      Instances data, SpotFeatures features, LabelledTransfer run, PathHistory history, View view) {
    Transfer transfer = run.transfer(history, view.samplesEach());
    SpotFeatures.Windows windows =
        features.windows(transfer, run.route().upload(), history.usual());
    // Neighbouring windows are nearly alike, so a third of them teach as much.
    int stride = transfer.readings.size() > 15 ? 3 : 1;
    for (int end = 0; end < transfer.readings.size(); end += stride) {
      Instance row = Schema.row(windows.at(end), run.truth());
      row.setWeight(10 * view.weight() * stride * transfer.readings.get(end).get(INTERVAL_S));
      data.add(row);
    }
  }

  private static Set<TcpMetric> union(Set<TcpMetric> one, Set<TcpMetric> other) {
    return Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet());
  }
}
