package org.netverdict.ml.spot;

import org.netverdict.core.ModelId;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.Predictor;
import weka.core.Utils;

/** A model, ready to give each window of a transfer its vote. One thread at a time. */
record Scorer(ModelId id, Features features, Predictor predictor) {
  static Scorer of(Model model) {
    return new Scorer(model.id(), Features.of(model), model.predictor());
  }

  /** Scores the readings that have no vote yet. */
  void score(Transfer transfer, boolean upload, History history) {
    Features.Windows windows = features.windows(transfer, upload, history.usual());
    for (int end = 0; end < transfer.readings.size(); end++) {
      Reading reading = transfer.readings.get(end);
      if (reading.vote < 0) {
        reading.vote = Utils.maxIndex(predictor.distribution(windows.at(end)));
      }
    }
  }
}
