package org.netverdict.ml.ddos;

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
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.TrainingRequest;
import weka.core.Instances;

/** One host's rows of a count table, in time order, for training and evaluation. */
record Series(List<CountSample> rows) {
  /** The label of an interval that {@link #injected} raised, before its intensity. */
  static final String RAISED = "raised x";

  private static final int MOST_ROWS = 2_000_000;

  static List<Series> read(List<Path> files, TrainingRequest request) {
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
    if (byHost.isEmpty()) {
      throw new ModelException(
          "ddos models learn from count tables (time, host, packets or flows, label), and the data"
              + " holds none");
    }
    return byHost.values().stream().map(Series::new).toList();
  }

  /** Returns all rows by time, as an input gives them. */
  static List<CountSample> merged(List<Series> series) {
    return series.stream()
        .flatMap(one -> one.rows.stream())
        .sorted(Comparator.comparing(CountSample::time))
        .toList();
  }

  static boolean hasAttack(List<Series> series) {
    return series.stream().flatMap(one -> one.rows.stream()).anyMatch(Lesson::isAttack);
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
    return Lesson.isAttack(rows.get(index));
  }

  double rate(int index) {
    return Column.total(rows.get(index)).rate(rows.get(index));
  }

  double level(int index) {
    return Frame.level(rate(index));
  }

  double[] ratesUpTo(int index) {
    return IntStream.rangeClosed(Math.max(0, index - Frame.LENGTH + 1), index)
        .mapToDouble(this::rate)
        .toArray();
  }

  /** Returns the runs of chosen rows, joined over pauses of up to so many seconds. */
  List<Episode> episodes(IntPredicate chosen, long pause) {
    List<Episode> episodes = new ArrayList<>();
    for (int i : IntStream.range(0, size()).filter(chosen).toArray()) {
      long start = rows.get(i).time().getEpochSecond();
      Episode next = new Episode(start, start + rows.get(i).interval().toSeconds(), rate(i));
      if (!episodes.isEmpty() && start - episodes.get(episodes.size() - 1).end() <= pause) {
        Episode last = episodes.remove(episodes.size() - 1);
        next = new Episode(last.start(), next.end(), Math.max(last.peakRate(), next.peakRate()));
      }
      episodes.add(next);
    }
    return episodes;
  }

  /** The paper's protocol: raises the counts of a share of the intervals, chosen at random. */
  Series injected(double share, int[] intensities, Dice dice) {
    List<CountSample> raised = new ArrayList<>();
    for (CountSample row : rows) {
      int times =
          raised.size() >= Baseline.SETTLED && dice.chance(share) ? dice.oneOf(intensities) : 1;
      raised.add(
          new CountSample(
              row.time(),
              row.interval(),
              row.host(),
              only(Column.PACKETS, row) * times,
              only(Column.BYTES, row) * times,
              only(Column.FLOWS, row) * times,
              Double.NaN,
              Double.NaN,
              Double.NaN,
              Double.NaN,
              Double.NaN,
              times > 1 ? RAISED + times : row.label()));
    }
    return new Series(raised);
  }

  /** The protocol has one count an interval; other columns would give the injection away. */
  private static double only(Column column, CountSample row) {
    return column == Column.total(row) ? column.rate(row) * Column.seconds(row) : Double.NaN;
  }
}
