package org.netverdict.ml.situation;

import java.util.List;
import java.util.Locale;

/** The hidden states, from best to worst. */
public enum Stage {
  GOOD(0),
  PROBED(1),
  ATTACKED(2),
  COMPROMISED(3);

  public static final List<Stage> ALL = List.of(values());
  public static final int COUNT = 4;

  /** The state's place in a distribution. */
  public final int index;

  private final String word = name().toLowerCase(Locale.ROOT);

  Stage(int index) {
    this.index = index;
  }

  /** Returns the distribution that is sure of this state. */
  public double[] certain() {
    double[] distribution = new double[COUNT];
    distribution[index] = 1;
    return distribution;
  }

  public boolean reaches(Stage other) {
    return index >= other.index;
  }

  @Override
  public String toString() {
    return word;
  }
}
