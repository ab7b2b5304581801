package org.netverdict.ml.ddos;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;

/** Registers the ddos analysis. */
public final class DdosType implements AnalysisType {
  static final String NAME = "ddos";

  /** Returns a blank pipeline with this analysis alone, for training and evaluation. */
  static Pipeline alone(Scorer scorer, RuleSet rules) {
    AnalysisType type =
        new AnalysisType() {
          @Override
          public String name() {
            return NAME;
          }

          @Override
          public Analysis start(Site site, State state, @Nullable Path model) {
            return new DdosAnalysis(site, state, scorer, Share.WHOLE);
          }
        };
    return new Pipeline(Site.DEFAULT, State.inMemory(), rules, Map.of(), List.of(type));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    return start(site, state, model, Share.WHOLE);
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model, Share share) {
    return share.stage() == Share.Stage.EDGE
        ? new EdgeFolding(site, state, share)
        : new DdosAnalysis(site, state, ModelScorer.of(model), share);
  }
}
