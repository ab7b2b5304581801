package org.netverdict.training.situation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.netverdict.ml.situation.Hmm;
import org.netverdict.ml.situation.Interpretation;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.SituationType;
import org.netverdict.ml.situation.Stage;
import org.netverdict.ml.situation.StageFilter;
import org.netverdict.ml.situation.Symbol;

class HmmTest {
  @Test
  void forwardBackwardAgreesWithTheSumOverEveryPath() {
    Random random = new Random(7);
    for (int trial = 0; trial < 20; trial++) {
      Hmm hmm = new Hmm(distributions(random, 4), distributions(random, 3));
      int[] symbols = random.ints(6, 0, 3).toArray();
      double total = 0;
      double[][] states = new double[6][4];
      double[][] moves = new double[4][4];
      for (int path = 0; path < 1 << 12; path++) {
        double chance = 1;
        for (int t = 0; t < 6; t++) {
          chance *=
              hmm.transitions()[t == 0 ? 0 : at(path, t - 1)][at(path, t)]
                  * hmm.emissions()[at(path, t)][symbols[t]];
        }
        total += chance;
        for (int t = 0; t < 6; t++) {
          states[t][at(path, t)] += chance;
          if (t > 0) {
            moves[at(path, t - 1)][at(path, t)] += chance;
          }
        }
      }

      Hmm.Smoothed smoothed = hmm.smooth(symbols);

      assertThat(smoothed.logLikelihood()).isCloseTo(Math.log(total), within(1e-9));
      assertScaled(smoothed.states(), states, total);
      assertScaled(smoothed.moves(), moves, total);
    }
  }

  @Test
  void filtersAndSmoothsTheUmbrellaWorldAsRussellAndNorvigDo() {
    // The first state only gives the even start.
    Hmm hmm =
        new Hmm(
            new double[][] {{0, .5, .5}, {0, .7, .3}, {0, .3, .7}},
            new double[][] {{.5, .5}, {.9, .1}, {.2, .8}});

    assertThat(hmm.smooth(new int[] {0}).states()[0][1]).isCloseTo(0.818, within(5e-4));
    assertThat(hmm.smooth(new int[] {0, 0}).states()[1][1]).isCloseTo(0.883, within(5e-4));
    assertThat(hmm.smooth(new int[] {0, 0}).states()[0][1]).isCloseTo(0.883, within(5e-4));
  }

  @Test
  void theFirstOrderForecastIsThePowersOfTheTransitionMatrix() {
    SituationModel model = HmmLearner.untrained(0);
    double[] belief = {.1, .2, .6, .1};
    double[] good = Stage.GOOD.certain();

    for (double[] ahead : model.forecast(new double[][] {belief, good, good, good})) {
      belief = model.hmm().predict(belief);
      assertThat(ahead).containsExactly(belief, within(1e-12));
    }
  }

  @Test
  void theWeightedForecastAsksEachOrderOfTheStateThatFarBack() {
    HmmCounts counts = new HmmCounts();
    for (int order = 0; order < 4; order++) {
      HmmCounts.addTo(counts.moves[order], distributions(new Random(order), 4), 1e5);
    }
    double[] weights = {.4, .3, .2, .1};
    double[][] recent = Stage.ALL.stream().map(Stage::certain).toArray(double[][]::new);

    double[] next =
        new SituationModel(counts.hmm(), ForecastMatrices.weighted(counts, weights), 0)
            .forecast(recent)[0];

    for (int state = 0; state < 4; state++) {
      double expected = 0;
      for (int lag = 0; lag < 4; lag++) {
        expected += weights[lag] * counts.transitions(lag + 1)[lag][state];
      }
      assertThat(next[state]).isCloseTo(expected, within(1e-12));
    }
  }

  @Test
  void theShippedModelReadsEachSymbolAsItsStateWhateverCameBefore() {
    assertKeepsMeanings(SituationType.load(null).model());
  }

  static void assertKeepsMeanings(SituationModel model) {
    for (Symbol before : Symbol.ALL) {
      for (Symbol symbol : Symbol.ALL.subList(1, Symbol.COUNT)) {
        StageFilter beliefs = new StageFilter();
        beliefs.add(model, meaning(before), 1);
        beliefs.advance(model, 1);
        beliefs.add(model, meaning(symbol), 1);
        double[] belief = beliefs.now(model);

        assertThat(belief[symbol.ceiling.index])
            .as("%s after %s", symbol, before)
            .isGreaterThan(0.5);
        assertThat(Arrays.stream(belief, symbol.ceiling.index + 1, Stage.COUNT).sum()).isZero();
      }
    }
  }

  static Interpretation meaning(Symbol symbol) {
    return Interpretation.of(symbol, 1);
  }

  private static int at(int path, int step) {
    return path >> (2 * step) & 3;
  }

  private static double[][] distributions(Random random, int width) {
    return Stream.generate(() -> SituationModel.normalise(random.doubles(width).toArray()))
        .limit(4)
        .toArray(double[][]::new);
  }

  private static void assertScaled(double[][] actual, double[][] sums, double total) {
    for (int row = 0; row < sums.length; row++) {
      assertThat(actual[row])
          .containsExactly(
              Arrays.stream(sums[row]).map(sum -> sum / total).toArray(), within(1e-9));
    }
  }
}
