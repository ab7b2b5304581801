package org.netverdict.ml.situation;

import java.util.List;
import java.util.Locale;

/**
 * What the model observes, from weakest to strongest. No state above a symbol's ceiling can emit
 * it. That is why no number of probes makes an attack, and why retraining keeps the states'
 * meaning.
 */
public enum Symbol {
  NOTHING(0, Stage.GOOD),
  PROBE(1, Stage.PROBED),
  OUTGOING(2, Stage.ATTACKED),
  GUESS(3, Stage.ATTACKED),
  EXPLOIT(4, Stage.ATTACKED),
  PRIVILEGE(5, Stage.COMPROMISED),
  SPREAD(6, Stage.COMPROMISED),
  CALLBACK(7, Stage.COMPROMISED),
  BREACH(8, Stage.COMPROMISED);

  public static final List<Symbol> ALL = List.of(values());
  public static final int COUNT = 9;

  /** The symbol's column in the emission matrix. */
  public final int index;

  public final Stage ceiling;

  private final String word = name().toLowerCase(Locale.ROOT);

  Symbol(int index, Stage ceiling) {
    this.index = index;
    this.ceiling = ceiling;
  }

  @Override
  public String toString() {
    return word;
  }
}
