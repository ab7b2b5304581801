package org.netverdict.ml.situation;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The outcomes that a host can hold, from best to worst. */
enum Standing {
  GOOD(Stage.GOOD),
  PROBED(Stage.PROBED),
  ATTACKED(Stage.ATTACKED),
  SUSPECTED(Stage.ATTACKED),
  COMPROMISED(Stage.COMPROMISED);

  static final List<Standing> ALL = List.of(values());

  /** The worst hidden state whose alerts explain this. */
  final Stage stage;

  private final String word = name().toLowerCase(Locale.ROOT);

  Standing(Stage stage) {
    this.stage = stage;
  }

  static Optional<Standing> named(String word) {
    return ALL.stream().filter(standing -> standing.word.equals(word)).findFirst();
  }

  boolean reaches(Standing other) {
    return compareTo(other) >= 0;
  }

  @Override
  public String toString() {
    return word;
  }
}
