package org.netverdict.ml.situation;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The hidden states, from best to worst. */
enum Stage {
  GOOD(0),
  PROBED(1),
  ATTACKED(2),
  COMPROMISED(3);

  static final List<Stage> ALL = List.of(values());
  static final int COUNT = 4;

  /** The state's place in a distribution. */
  final int index;

  private final String word = name().toLowerCase(Locale.ROOT);

  Stage(int index) {
    this.index = index;
  }

  static Optional<Stage> named(String word) {
    return ALL.stream().filter(stage -> stage.toString().equals(word)).findFirst();
  }

  /** Returns the distribution that is sure of this state. */
  double[] certain() {
    double[] distribution = new double[COUNT];
    distribution[index] = 1;
    return distribution;
  }

  boolean reaches(Stage other) {
    return index >= other.index;
  }

  @Override
  public String toString() {
    return word;
  }
}
