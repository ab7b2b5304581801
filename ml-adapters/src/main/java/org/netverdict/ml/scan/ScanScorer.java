package org.netverdict.ml.scan;

import org.netverdict.core.ModelId;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.Predictor;

/** Gives a timed terminal its discriminant scores. One thread at a time. */
public interface ScanScorer {
  /**
   * A terminal's scores, as log odds.
   *
   * @param normal D_s: negative if the terminal is abnormal
   * @param lowSnr positive if it looks more like low SNR than congestion; NaN if not estimated
   */
  record Scores(double normal, double lowSnr) {}

  Scores score(ScanObservation seen);

  ModelId id();

  /** Scores with a model's classifier: MM-LDA's own scores, or the log odds of any other. */
  static ScanScorer of(Model model) {
    return of(model.predictor(), model.id());
  }

  static ScanScorer of(Predictor predictor, ModelId id) {
    return new ScanScorer() {
      private static final double LEAST = 1e-9;

      @Override
      public Scores score(ScanObservation seen) {
        if (predictor.classifier() instanceof MultiModelLda lda) {
          return lda.scores(seen.features());
        }
        double[] chances = predictor.distribution(seen.features());
        return new Scores(
            logOdds(chances[0], chances[1] + chances[2]), logOdds(chances[1], chances[2]));
      }

      @Override
      public ModelId id() {
        return id;
      }

      private double logOdds(double one, double other) {
        return Math.log((one + LEAST) / (other + LEAST));
      }
    };
  }
}
