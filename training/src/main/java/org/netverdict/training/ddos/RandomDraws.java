package org.netverdict.training.ddos;

import java.util.Random;

/** The random draws that the simulations share. The same seed gives the same draws. */
final class RandomDraws {
  private final Random random;

  RandomDraws(long seed) {
    random = new Random(seed);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Returns a whole number from the first bound up to, but not including, the second. */
  int whole(int from, int to) {
    return from + random.nextInt(to - from);
  }

  double even(double from, double to) {
    return from + random.nextDouble() * (to - from);
  }

  /** Returns a number whose order of magnitude is evenly drawn. */
  double scale(double from, double to) {
    return Math.exp(even(Math.log(from), Math.log(to)));
  }

  double normal() {
    return random.nextGaussian();
  }

  int oneOf(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
