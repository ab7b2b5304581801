package org.netverdict.ml.spot;

import org.netverdict.core.ModelId;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.Predictor;
import weka.core.Utils;

/** A model, ready to give each window of a transfer its vote. One thread at a time. */
public record SpotScorer(ModelId id, SpotFeatures features, Predictor predictor) {
  public static SpotScorer of(Model model) {
    return new SpotScorer(model.id(), SpotFeatures.of(model), model.predictor());
  }

  /** Scores the readings that have no vote yet. */
  public void score(Transfer transfer, boolean upload, PathHistory history) {
    SpotFeatures.Windows windows = features.windows(transfer, upload, history.usual());
    for (int end = 0; end < transfer.readings.size(); end++) {
      PathReading reading = transfer.readings.get(end);
      if (reading.vote < 0) {
        reading.vote = Utils.maxIndex(predictor.distribution(windows.at(end)));
      }
    }
  }
}
