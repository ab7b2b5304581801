package org.netverdict.ml.situation;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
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
    return ofCells(site, state, model, Share.WHOLE);
  }

  @Override
  public @Nullable Analysis start(Site site, State state, @Nullable Path model, Share share) {
    if (share.stage() == Share.Stage.SITE) {
      return new SiteSituation(site, state);
    }
    return share.hasCells() ? ofCells(site, state, model, share) : null;
  }

  private static Analysis ofCells(Site site, State state, @Nullable Path model, Share share) {
    Lazy<SituationAnalysis.Loaded> loaded = new Lazy<>(() -> load(model));
    if (model != null) {
      loaded.get();
    }
    return new SituationAnalysis(site, state, loaded, (end, meaning) -> {}, share);
  }

  static SituationAnalysis.Loaded load(@Nullable Path file) {
    Model model = ModelFile.load(SituationModel.ANALYSIS, file, SituationModel.SCHEMA);
    return new SituationAnalysis.Loaded(model.id(), model.parameters(SituationModel.class));
  }
}
