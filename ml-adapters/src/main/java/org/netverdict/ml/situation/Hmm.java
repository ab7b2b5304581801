package org.netverdict.ml.situation;

import java.util.Arrays;

/** A discrete hidden Markov model. Sequences start from the first state. */
@SuppressWarnings("ArrayRecordComponent")
public record Hmm(double[][] transitions, double[][] emissions) {
  /** The state probabilities at each step given the whole sequence, and what Baum-Welch counts. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Smoothed(double[][] states, double[][] moves, double logLikelihood) {}

  public double[] predict(double[] belief) {
    double[] next = new double[belief.length];
    for (int from = 0; from < belief.length; from++) {
      for (int to = 0; to < next.length; to++) {
        next[to] += belief[from] * transitions[from][to];
      }
    }
    return next;
  }

  /** Adds a share of the posterior after the symbol to a sum, and returns the symbol's chance. */
  public double update(double[] predicted, int symbol, double share, double[] sum) {
    double chance = 0;
    for (int state = 0; state < predicted.length; state++) {
      chance += predicted[state] * emissions[state][symbol];
    }
    for (int state = 0; state < predicted.length; state++) {
      sum[state] += share * predicted[state] * emissions[state][symbol] / chance;
    }
    return chance;
  }

  /** Runs the scaled forward-backward algorithm. */
  public Smoothed smooth(int[] symbols) {
    int size = transitions.length;
    double[][] states = new double[symbols.length][size];
    double[] chances = new double[symbols.length];
    double logLikelihood = 0;
    for (int t = 0; t < symbols.length; t++) {
      double[] predicted = t == 0 ? transitions[0] : predict(states[t - 1]);
      chances[t] = update(predicted, symbols[t], 1, states[t]);
      logLikelihood += Math.log(chances[t]);
    }
    double[][] moves = new double[size][size];
    double[] later = new double[size];
    Arrays.fill(later, 1);
    for (int t = symbols.length - 2; t >= 0; t--) {
      double[] backward = new double[size];
      for (int from = 0; from < size; from++) {
        for (int to = 0; to < size; to++) {
          double onward =
              transitions[from][to] * emissions[to][symbols[t + 1]] * later[to] / chances[t + 1];
          backward[from] += onward;
          moves[from][to] += states[t][from] * onward;
        }
        states[t][from] *= backward[from];
      }
      later = backward;
    }
    return new Smoothed(states, moves, logLikelihood);
  }
}
