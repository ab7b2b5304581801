package org.netverdict.training.situation;

import java.util.List;
import java.util.function.Supplier;
import org.netverdict.ml.situation.Hmm;
import org.netverdict.ml.situation.SituationModel;

/** Estimates a model from scenarios: by counting if all are labelled, else by Baum-Welch. */
final class HmmLearner {
  static final String FITTED = "fitted-hmm";
  static final String WEIGHTED = "weighted-hmm";
  static final String FIRST_ORDER = "first-order-hmm";
  static final String PAPER = "mse-weighted-hmm";

  private static final int ROUNDS = 10;

  private final List<Scenario> scenarios;
  private final int scale;
  private final boolean labelled;
  private final HmmCounts counts;

  /**
   * Estimates the filter.
   *
   * @param start where Baum-Welch begins; not asked for if there are labels
   */
  HmmLearner(List<Scenario> scenarios, int scale, Supplier<Hmm> start) {
    this.scenarios = scenarios;
    this.scale = scale;
    this.labelled = scenarios.stream().allMatch(scenario -> scenario.labelled);
    List<HostTimeline> timelines = timelines(scenarios, untrained(scale));
    this.counts = labelled ? HmmCounts.ofLabels(timelines) : baumWelch(timelines, start.get());
  }

  /** Returns the model that the prior alone gives. */
  static SituationModel untrained(int scale) {
    HmmCounts prior = new HmmCounts();
    return new SituationModel(prior.hmm(), ForecastMatrices.firstOrder(prior), scale);
  }

  static HmmCounts baumWelch(List<HostTimeline> timelines, Hmm start) {
    HmmCounts latest = HmmCounts.expected(timelines, start);
    for (int round = 1; round < ROUNDS; round++) {
      latest = HmmCounts.expected(timelines, latest.hmm());
    }
    return latest;
  }

  static List<HostTimeline> timelines(List<Scenario> scenarios, SituationModel model) {
    return scenarios.stream().flatMap(scenario -> scenario.timelines(model).stream()).toList();
  }

  /** Returns the scenarios' mean sample entropy at a scale, or NaN if all are too short. */
  static double entropy(List<Scenario> scenarios, int scale) {
    return scenarios.stream()
        .mapToDouble(scenario -> SampleEntropy.atScale(scenario.types(), scale))
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  /** Returns the scale with the most entropy. */
  static int bestScale(List<Scenario> scenarios) {
    int best = SampleEntropy.FIRST_SCALE;
    double most = 0;
    for (int scale = best; scale <= SampleEntropy.LAST_SCALE; scale++) {
      double entropy = entropy(scenarios, scale);
      if (entropy > most) {
        most = entropy;
        best = scale;
      }
    }
    return best;
  }

  double[] weights() {
    return ForecastMatrices.autocorrelationWeights(counts);
  }

  SituationModel model(String algorithm) {
    SituationModel plain =
        new SituationModel(counts.hmm(), ForecastMatrices.firstOrder(counts), scale);
    double[][][] lags =
        switch (algorithm) {
          case FIRST_ORDER -> plain.lags();
          case FITTED -> ForecastMatrices.fitted(counts, timelines(scenarios, plain), labelled);
          default -> ForecastMatrices.weighted(counts, weights());
        };
    return new SituationModel(plain.hmm(), lags, scale);
  }
}
