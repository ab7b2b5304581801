package org.netverdict.ml.health;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.state.State;

/** The analysis of the service's own inputs and parts. It has no model. */
public final class HealthType implements AnalysisType {
  @Override
  public String name() {
    return "health";
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    if (model != null) {
      throw new UserError("the health analysis takes no model");
    }
    return new HealthAnalysis(state);
  }
}
