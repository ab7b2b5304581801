package org.netverdict.ml.ddos;

/** One kind of a window's traffic, beside its baseline and its floor, with the model's score. */
record ScoredGroup(FlowGroup group, double expected, double floor, FloodScorer.Score score) {
  double shareOverBaseline() {
    return Math.max(0.5, 1 - expected / group.sustainedRate());
  }
}
