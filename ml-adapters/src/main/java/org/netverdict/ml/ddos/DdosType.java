package org.netverdict.ml.ddos;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.state.State;

/** Registers the ddos analysis. */
public final class DdosType implements AnalysisType {
  public static final String NAME = "ddos";

  /** The outcome that opens or extends an attack, and keeps its traffic out of the baselines. */
  public static final String ATTACK = "attack";

  /** The outcome that ends one. */
  static final String ENDED = "ended";

  private final Function<@Nullable Path, FloodScorer> scorers;

  public DdosType() {
    scorers = FloodModel::of;
  }

  /** For training and evaluation, which score in their own ways. */
  public DdosType(FloodScorer scorer) {
    scorers = _ -> scorer;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<String> outcomes() {
    return Set.of(ATTACK, ENDED);
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    return new DdosAnalysis(site, state, scorers.apply(model), null);
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model, Share share) {
    return switch (share.stage()) {
      case EDGE -> new CollectorAnalysis(site, state, share.part(), share::pass);
      case CELLS -> new DdosAnalysis(site, state, scorers.apply(model), share::pass);
      case SITE, WHOLE -> start(site, state, model);
    };
  }
}
