package org.netverdict.core.rule;

import org.netverdict.core.Subject;
import org.netverdict.core.facts.Fact;

/** The numbers of {@code thresholds.yaml}, by dotted key such as "scan.d_thres". Thread-safe. */
public interface Thresholds {
  /** Returns the site-wide value. An unknown key throws {@link IllegalArgumentException}. */
  double of(String key);

  /** Returns the lowest value anywhere on the site, or a lower one. */
  default double lowest(String key) {
    return Double.NEGATIVE_INFINITY;
  }

  /** Returns the value for the fact's asset, network or cell, else the site-wide one. */
  double of(Fact fact, String key);

  /** Returns the value that a fact about this subject, in this cell or in none, would get. */
  default double at(Subject subject, String cell, String key) {
    return of(key);
  }
}
