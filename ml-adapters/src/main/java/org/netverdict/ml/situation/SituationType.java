package org.netverdict.ml.situation;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelFile;

/** The security situation of home hosts, from their alerts. */
public final class SituationType implements AnalysisType {
  @Override
  public String name() {
    return SituationModel.ANALYSIS;
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    Lazy<SituationAnalysis.Loaded> loaded = new Lazy<>(() -> load(model));
    if (model != null) {
      loaded.get();
    }
    return new SituationAnalysis(site, state, loaded, (end, meaning) -> {});
  }

  static SituationAnalysis.Loaded load(@Nullable Path file) {
    Model model = ModelFile.load(SituationModel.ANALYSIS, file, SituationModel.SCHEMA);
    return new SituationAnalysis.Loaded(model.id(), model.parameters(SituationModel.class));
  }
}
