package org.netverdict.core.groups;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.state.State;

/** Registers the alert groups. */
public final class AlertGroupsType implements AnalysisType {
  @Override
  public String name() {
    return "groups";
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    if (model != null) {
      throw new UserError("alert groups are plain counts and take no model");
    }
    return new AlertGroups(site, state);
  }
}
