package org.netverdict.ml.scan;

import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.ModelFile;

/** Finds out why a scan failed or was slow. */
public final class ScanAnalysisType implements AnalysisType {
  public static final String NAME = "scan";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<String> outcomes() {
    return Set.of("normal", "port_blocking", "congestion", "low_snr", "no_connection", "degraded");
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    return ofCells(site, state, model, Share.WHOLE);
  }

  @Override
  public @Nullable Analysis start(Site site, State state, @Nullable Path model, Share share) {
    return share.hasCells() ? ofCells(site, state, model, share) : null;
  }

  private static Analysis ofCells(Site site, State state, @Nullable Path model, Share share) {
    Lazy<ScanScorer> scorer =
        new Lazy<>(() -> ScanScorer.of(ModelFile.load(NAME, model, ScanBaseline.SCHEMA)));
    if (model != null) {
      scorer.get();
    }
    return new ScanAnalysis(site, state, scorer, (seen, decision) -> {}, share);
  }
}
