package org.netverdict.core.alerts;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.state.State;

/** Registers the facts that stand for one event each. */
public final class SingleAlertsType implements AnalysisType {
  @Override
  public String name() {
    return "alerts";
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    if (model != null) {
      throw new UserError("single alerts take no model");
    }
    return new SingleAlerts(site, state);
  }
}
