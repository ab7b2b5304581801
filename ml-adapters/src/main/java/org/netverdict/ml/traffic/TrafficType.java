package org.netverdict.ml.traffic;

import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.facts.TrafficFinding;
import org.netverdict.core.state.State;

/** Registers the traffic analysis. */
public final class TrafficType implements AnalysisType {
  @Override
  public String name() {
    return TrafficFinding.ANALYSIS;
  }

  @Override
  public Set<String> outcomes() {
    return Set.of("port_scan", "sweep", "guessing", "spam", "beacon", "upload", "listed");
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    return start(site, state, model, Share.WHOLE);
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model, Share share) {
    if (model != null) {
      throw new UserError("the traffic analysis takes no model; its numbers are thresholds");
    }
    return new TrafficAnalysis(site, state, share);
  }
}
