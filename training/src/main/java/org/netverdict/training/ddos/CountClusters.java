package org.netverdict.training.ddos;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.core.event.CountSample;
import org.netverdict.ml.ddos.CountColumn;
import org.netverdict.ml.ddos.CountFrame;
import org.netverdict.ml.ddos.PastAttack;
import org.netverdict.ml.model.ModelException;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.TrainingRequest;
import weka.clusterers.SimpleKMeans;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/**
 * Splits counts in two by k-means. That always gives a busier half, so it also checks that the half
 * looks like floods.
 */
final class CountClusters {
  private static final int MOST_CLUSTERS = 5;
  private static final int MOST_ROWS = 20_000;

  /** Two clusters leave 36% of the error of one bell curve. */
  private static final double ELBOW = 0.33;

  private static final double LEAST_RATIO = 2.5;
  private static final long LONGEST_FLOOD_SECONDS = 7200;

  private final double[] errors = new double[MOST_CLUSTERS];
  private final List<CountSeries> series;
  private final double floor;
  private double low;
  private double high;
  private @Nullable String doubt;

  CountClusters(List<CountSeries> series, TrainingRequest request) {
    this.series = series;
    CountSample first = series.get(0).rows().get(0);
    floor = request.rules().get().thresholds().of(CountColumn.total(first).unit(first).floorKey());
    Instances levels = new Instances("levels", new ArrayList<>(List.of(new Attribute("level"))), 0);
    series.forEach(one ->
        IntStream.range(0, one.size())
            .forEach(i -> levels.add(new DenseInstance(1, new double[] {one.level(i)}))));
    levels.randomize(new Random(request.seed()));
    Instances sample = new Instances(levels, 0, Math.min(MOST_ROWS, levels.size()));
    for (int k = 1; k <= MOST_CLUSTERS; k++) {
      SimpleKMeans means = cluster(sample, k);
      errors[k - 1] = means.getSquaredError();
      if (k == 2) {
        double[] centres = means.getClusterCentroids().attributeToDoubleArray(0);
        low = Math.min(centres[0], centres[centres.length - 1]);
        high = Math.max(centres[0], centres[centres.length - 1]);
      }
    }
  }

  /** Returns the level between the two clusters, or throws if the busier one is no attack. */
  double boundary() {
    if (doubt == null) {
      doubt = doubt();
    }
    if (!doubt.isEmpty()) {
      throw new ModelException(
          "this traffic shows no attack to learn from: "
              + doubt
              + ". Train on traffic that holds a flood, or keep the shipped model, which learns"
              + " each host's baseline by itself");
    }
    return (low + high) / 2;
  }

  Table elbow() {
    Table table = Table.of("Elbow check", "clusters", "share of the error left");
    IntStream.range(0, MOST_CLUSTERS).forEach(i -> table.add(i + 1, errors[i] / errors[0]));
    return table;
  }

  private String doubt() {
    if (high - low < Math.log(LEAST_RATIO)) {
      return "its busier cluster is only "
          + Words.number(Math.exp(high - low))
          + " times the other";
    }
    if (errors[1] > ELBOW * errors[0] && errors[1] - errors[2] > (errors[0] - errors[1]) / 3) {
      return "the elbow check finds no two clusters in it";
    }
    if (CountFrame.rate(high) < floor) {
      return "its busier cluster is under the lowest flood of " + Words.number(floor) + " a second";
    }
    long busy = 0;
    long brief = 0;
    for (CountSeries one : series) {
      List<PastAttack> spells = one.episodes(i -> one.level(i) > (low + high) / 2, 0);
      for (PastAttack spell : spells) {
        long seconds = spell.end() - spell.start();
        boolean always =
            spells.size() == 1
                && one.level(0) > (low + high) / 2
                && one.level(one.size() - 1) > (low + high) / 2;
        busy += seconds;
        brief += seconds <= LONGEST_FLOOD_SECONDS && !always ? seconds : 0;
      }
    }
    return 2 * brief < busy
        ? "its busier cluster lasts for hours, like a working day or a busier host"
        : "";
  }

  private static SimpleKMeans cluster(Instances levels, int count) {
    try {
      SimpleKMeans means = new SimpleKMeans();
      // Starting from the farthest points finds a cluster of a few floods.
      means.setOptions(new String[] {"-N", Integer.toString(count), "-init", "3", "-M"});
      means.buildClusterer(levels);
      return means;
    } catch (Exception e) {
      throw new ModelException("k-means cannot cluster this traffic: " + e.getMessage(), e);
    }
  }
}
