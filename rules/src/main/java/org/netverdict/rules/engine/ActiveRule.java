package org.netverdict.rules.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.rules.lang.Condition;
import org.netverdict.rules.lang.Evaluator;
import org.netverdict.rules.lang.Rule;

/** A rule in force, with what has happened to it. Any thread may read that. */
public final class ActiveRule {
  final Rule rule;

  /** Its place in the order of firing. */
  final int rank;

  final List<Condition.Match> patterns;

  private volatile long hits;
  private volatile @Nullable String stoppedFor;

  /** The number of the last firing in which something new could match it. */
  long awakeIn;

  /** How often it has fired or raised a verdict in that firing. */
  int work;

  /** What its actions may still spend in that firing. */
  long budget;

  /** The verdicts or settings of a table's row, made ready at its first match. */
  @Nullable List<Evaluator.Value> calls;

  ActiveRule(Rule rule, int rank) {
    this.rule = rule;
    this.rank = rank;
    this.patterns = rule.patterns();
  }

  public Rule rule() {
    return rule;
  }

  /** Returns how often it has matched, repeats included. */
  public long hits() {
    return hits;
  }

  /** Returns why it was stopped as a runaway, if it was. */
  public @Nullable String stoppedFor() {
    return stoppedFor;
  }

  public void reset() {
    hits = 0;
  }

  boolean joins() {
    return patterns.size() > 1;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate")
  void hit() {
    hits++;
  }

  void stop(String reason) {
    stoppedFor = reason;
  }
}
