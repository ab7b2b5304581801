package org.netverdict.ml.ddos;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.state.State;

/** Registers the ddos analysis. */
public final class DdosType implements AnalysisType {
  static final String NAME = "ddos";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    return new DdosAnalysis(site, state, ModelScorer.of(model));
  }
}
