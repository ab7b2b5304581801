package org.netverdict.training.ddos;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.CountSample;
import org.netverdict.ml.ddos.Baseline;
import org.netverdict.ml.ddos.CountColumn;
import org.netverdict.ml.ddos.CountFrame;
import org.netverdict.ml.ddos.PastAttack;
import org.netverdict.ml.model.ModelException;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instances;

/** One host's rows of a count table, in time order, for training and evaluation. */
record CountSeries(List<CountSample> rows) {
  /** The label of an interval that {@link #injected} raised, before its intensity. */
  static final String RAISED = "raised x";

  private static final int MOST_ROWS = 2_000_000;

  static List<CountSeries> read(List<Path> files, TrainingRequest request) {
    Map<Subject, List<CountSample>> byHost = new TreeMap<>();
    int[] count = {0};
    request
        .reader()
        .read(
            files,
            event -> {
              if (event instanceof CountSample row) {
                if (++count[0] > MOST_ROWS) {
                  throw new ModelException(
                      "the tables have over "
                          + Words.count(MOST_ROWS, "row")
                          + "; give fewer days or hosts");
                }
                byHost.computeIfAbsent(row.host(), host -> new ArrayList<>()).add(row);
              }
            });
    return byHost.values().stream().map(CountSeries::new).toList();
  }

  /** As {@link #read}, refusing files that hold no table. */
  static List<CountSeries> required(List<Path> files, TrainingRequest request) {
    List<CountSeries> series = read(files, request);
    if (series.isEmpty()) {
      throw new ModelException(
          "this needs count tables (time, host, packets or flows, label), and the data holds none");
    }
    return series;
  }

  /** Returns all rows by time, as an input gives them. */
  static List<CountSample> merged(List<CountSeries> series) {
    return series.stream()
        .flatMap(one -> one.rows.stream())
        .sorted(Comparator.comparing(CountSample::time))
        .toList();
  }

  static boolean hasAttack(List<CountSeries> series) {
    return series.stream().flatMap(one -> one.rows.stream()).anyMatch(FeatureRecorder::isAttack);
  }

  static void requireBothClasses(Instances rows) {
    int[] counts = rows.attributeStats(rows.classIndex()).nominalCounts;
    if (counts[0] == 0 || counts[1] == 0) {
      throw new ModelException(
          "the training data has no "
              + (counts[1] == 0 ? "attack" : "normal traffic")
              + " to learn from; label rows attack or normal in a column \"label\", or use a kmeans"
              + " algorithm, which needs no labels");
    }
  }

  int size() {
    return rows.size();
  }

  boolean isAttack(int index) {
    return FeatureRecorder.isAttack(rows.get(index));
  }

  double rate(int index) {
    return CountColumn.total(rows.get(index)).rate(rows.get(index));
  }

  double level(int index) {
    return CountFrame.level(rate(index));
  }

  double[] ratesUpTo(int index) {
    return IntStream.rangeClosed(Math.max(0, index - CountFrame.LENGTH + 1), index)
        .mapToDouble(this::rate)
        .toArray();
  }

  /** Returns the runs of chosen rows, joined over pauses of up to so many seconds. */
  List<PastAttack> episodes(IntPredicate chosen, long pause) {
    List<PastAttack> episodes = new ArrayList<>();
    for (int i : IntStream.range(0, size()).filter(chosen).toArray()) {
      long start = rows.get(i).time().getEpochSecond();
      PastAttack next = new PastAttack(start, start + rows.get(i).interval().toSeconds(), rate(i));
      if (!episodes.isEmpty() && start - episodes.get(episodes.size() - 1).end() <= pause) {
        PastAttack last = episodes.remove(episodes.size() - 1);
        next = new PastAttack(last.start(), next.end(), Math.max(last.peakRate(), next.peakRate()));
      }
      episodes.add(next);
    }
    return episodes;
  }

  /** The paper's protocol: raises the counts of a share of the intervals, chosen at random. */
  CountSeries injected(double share, int[] intensities, RandomDraws draws) {
    List<CountSample> raised = new ArrayList<>();
    for (CountSample row : rows) {
      int times =
          raised.size() >= Baseline.SETTLED && draws.chance(share) ? draws.oneOf(intensities) : 1;
      raised.add(
          new CountSample(
              row.time(),
              row.interval(),
              row.host(),
              only(CountColumn.PACKETS, row) * times,
              only(CountColumn.BYTES, row) * times,
              only(CountColumn.FLOWS, row) * times,
              Double.NaN,
              Double.NaN,
              Double.NaN,
              Double.NaN,
              Double.NaN,
              times > 1 ? RAISED + times : row.label()));
    }
    return new CountSeries(raised);
  }

  /** The protocol has one count an interval; other columns would give the injection away. */
  private static double only(CountColumn column, CountSample row) {
    return column == CountColumn.total(row)
        ? column.rate(row) * CountColumn.seconds(row)
        : Double.NaN;
  }
}
