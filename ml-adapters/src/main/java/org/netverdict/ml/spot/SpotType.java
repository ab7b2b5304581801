package org.netverdict.ml.spot;

import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.ModelFile;

/** Finds where a slow TCP connection's problem lies. */
public final class SpotType implements AnalysisType {
  public static final String NAME = "spot";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<String> outcomes() {
    return Set.of("access", "core", "server", "undetermined");
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    Lazy<SpotScorer> scorer = new Lazy<>(() -> SpotScorer.of(ModelFile.load(NAME, model)));
    if (model != null) {
      scorer.get();
    }
    return new SpotAnalysis(site, state, scorer);
  }
}
