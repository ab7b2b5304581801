package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.netverdict.ml.model.Schema;
import weka.core.Utils;

/** What the paper's methods see: the latest counts, on a logarithmic scale. */
public enum CountFrame {
  COUNT(1),
  COUNTS(CountFrame.LENGTH),
  COUNTS_AND_DEVIATION(CountFrame.LENGTH);

  public static final int LENGTH = 12;

  private final int counts;

  CountFrame(int counts) {
    this.counts = counts;
  }

  /** Returns the logarithm of the count in ten seconds, so that floods of all sizes cluster. */
  public static double level(double rate) {
    return Math.log1p(rate * FlowWindow.SECONDS);
  }

  public static double rate(double level) {
    return Math.expm1(level) / FlowWindow.SECONDS;
  }

  public Schema schema() {
    List<String> names = new ArrayList<>();
    for (int back = counts - 1; back >= 0; back--) {
      names.add("log_count_" + back + "_back");
    }
    if (this == COUNTS_AND_DEVIATION) {
      names.add("deviation");
    }
    return new Schema(names, CountFeatures.SCHEMA.classes());
  }

  /** Describes the last of the rates. A short history is filled up with its first value. */
  public double[] of(double[] rates) {
    double[] levels = new double[counts];
    Arrays.setAll(levels, i -> level(rates[Math.max(0, rates.length - counts + i)]));
    if (this != COUNTS_AND_DEVIATION) {
      return levels;
    }
    double[] features = Arrays.copyOf(levels, counts + 1);
    features[counts] = Math.sqrt(Math.max(0, Utils.variance(levels)));
    return features;
  }
}
