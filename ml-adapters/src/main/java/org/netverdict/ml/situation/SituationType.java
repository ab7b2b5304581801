package org.netverdict.ml.situation;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelFile;

/** The security situation of home hosts, from their alerts. */
public final class SituationType implements AnalysisType {
  /** A model and the name that verdicts give it. */
  public record Loaded(ModelId id, SituationModel model) {}

  /** Hears what each alert that comes in order meant for a host, for training. */
  public interface Listener {
    void hear(Address host, IdsAlert alert, Interpretation meaning);
  }

  private final @Nullable Loaded given;
  private final Listener listener;

  public SituationType() {
    this(null, (_, _, _) -> {});
  }

  /** Makes an analysis that uses this model, if one is given, in place of any file. */
  public SituationType(@Nullable Loaded given, Listener listener) {
    this.given = given;
    this.listener = listener;
  }

  @Override
  public String name() {
    return SituationModel.ANALYSIS;
  }

  @Override
  public Set<String> outcomes() {
    return Stream.concat(
            Standing.ALL.stream().map(Standing::toString), Stream.of(HostUpdater.ESCALATION))
        .collect(Collectors.toSet());
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    return ofHosts(site, state, model, new SiteLink.Local(new SiteSituation(site, state)));
  }

  @Override
  public @Nullable Analysis start(Site site, State state, @Nullable Path model, Share share) {
    return switch (share.stage()) {
      case WHOLE -> start(site, state, model);
      case CELLS -> ofHosts(site, state, model, new SiteLink.Partition(share));
      case SITE -> new SiteSituation(site, state);
      case EDGE -> null;
    };
  }

  private Analysis ofHosts(Site site, State state, @Nullable Path model, SiteLink link) {
    Lazy<Loaded> loaded = new Lazy<>(() -> given != null ? given : load(model));
    if (model != null) {
      loaded.get();
    }
    return new SituationAnalysis(site, state, loaded, listener, link);
  }

  public static Loaded load(@Nullable Path file) {
    Model model = ModelFile.load(SituationModel.ANALYSIS, file, SituationModel.SCHEMA);
    return new Loaded(model.id(), model.parameters(SituationModel.class));
  }
}
