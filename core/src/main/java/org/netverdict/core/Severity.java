package org.netverdict.core;

import java.util.Locale;

/** The four levels that Elastic Security maps. */
public enum Severity {
  LOW(21),
  MEDIUM(47),
  HIGH(73),
  CRITICAL(99);

  private final int score;

  Severity(int score) {
    this.score = score;
  }

  public int score() {
    return score;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
