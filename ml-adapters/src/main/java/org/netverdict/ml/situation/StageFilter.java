package org.netverdict.ml.situation;

import java.util.Arrays;

/**
 * One host's filter: the alerts of the open step, and the beliefs at the end of the last few.
 *
 * <p>A step's observation is uncertain. Each symbol, strongest first, takes a share that grows with
 * its weight, and the belief is the mix of the posteriors (Jeffrey's rule).
 */
public final class StageFilter {
  /** One alert of weight 1 is believed four times in five. */
  private static final double DOUBT = 0.2;

  /** Each repeat adds a tenth to an alert's weight, up to this many alerts. */
  private static final double MOST_REPEATS = 8;

  private static final double PER_REPEAT = 0.1;

  private static final double HALF_LIFE_MINUTES = 10;
  public static final int LONGEST_STEP_MINUTES = 60;
  private static final double[] GOOD = Stage.GOOD.certain();

  private long minute;
  private int alerts;
  private double[] weights = new double[Symbol.COUNT];
  private double[] counts = new double[Symbol.COUNT];
  private double[][] past = {GOOD, GOOD, GOOD};

  StageFilter copy() {
    StageFilter copy = new StageFilter();
    copy.minute = minute;
    copy.alerts = alerts;
    copy.weights = weights.clone();
    copy.counts = counts.clone();
    copy.past = past.clone();
    return copy;
  }

  /** Closes the steps that have ended by this minute. An earlier minute changes nothing. */
  public void advance(SituationModel model, long newMinute) {
    long gap = newMinute - minute;
    if (gap <= 0) {
      return;
    }
    if (model.scale() == 0 || gap >= LONGEST_STEP_MINUTES) {
      for (int i = 0; i < Math.min(gap, SituationModel.ORDERS); i++) {
        closeStep(model);
      }
    }
    double kept = Math.exp(-Math.log(2) * gap / HALF_LIFE_MINUTES);
    for (int i = 0; i < counts.length; i++) {
      counts[i] *= kept;
    }
    minute = newMinute;
  }

  /** Adds alike alerts to the open step, and tells whether that may have changed the belief. */
  public boolean add(SituationModel model, Interpretation meaning, int times) {
    if (model.scale() > 0 && alerts >= model.scale()) {
      closeStep(model);
    }
    alerts += times;
    int symbol = meaning.symbol().index;
    boolean changed = meaning.weight() > weights[symbol] || counts[symbol] < MOST_REPEATS;
    weights[symbol] = Math.max(weights[symbol], meaning.weight());
    counts[symbol] = Math.min(MOST_REPEATS, counts[symbol] + times / meaning.repeats());
    return changed;
  }

  private void closeStep(SituationModel model) {
    double[] closed = alerts == 0 ? GOOD : now(model);
    System.arraycopy(past, 0, past, 1, past.length - 1);
    past[0] = closed;
    Arrays.fill(weights, 0);
    alerts = 0;
  }

  /** Returns the share of the open step's observation that each symbol has. */
  public double[] shares() {
    double[] shares = new double[Symbol.COUNT];
    double left = 1;
    for (int symbol = Symbol.COUNT - 1; symbol > 0; symbol--) {
      if (weights[symbol] > 0) {
        double count = counts[symbol];
        double seen = Math.min(1, count);
        double believed =
            1
                - Math.exp(
                    Math.log(DOUBT) * weights[symbol] * (1 + PER_REPEAT * Math.max(0, count - 1)));
        shares[symbol] = left * seen * believed;
        left -= shares[symbol];
        if (symbol > Symbol.PROBE.index) {
          // An attack that counts for little still shows that someone tried.
          shares[0] = Math.max(shares[0], seen * (1 - DOUBT));
        }
      }
    }
    double tried = left * shares[0];
    shares[Symbol.PROBE.index] += tried;
    shares[0] = left - tried;
    return shares;
  }

  public double[] now(SituationModel model) {
    double[] predicted = model.hmm().predict(past[0]);
    double[] shares = shares();
    double[] belief = new double[Stage.COUNT];
    for (int symbol = 0; symbol < shares.length; symbol++) {
      if (shares[symbol] > 0) {
        model.hmm().update(predicted, symbol, shares[symbol], belief);
      }
    }
    return belief;
  }

  /** Returns the given belief of the open step followed by the earlier ones, newest first. */
  double[][] recent(double[] now) {
    return new double[][] {now, past[0], past[1], past[2]};
  }

  /** Returns the greatest weight among the open step's attacks. */
  double attackWeight() {
    double greatest = 0;
    for (int symbol = Symbol.PROBE.index + 1; symbol < weights.length; symbol++) {
      greatest = Math.max(greatest, weights[symbol]);
    }
    return greatest;
  }
}
