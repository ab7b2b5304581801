package org.netverdict.ml.nat;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelFile;

/** Tells NAT devices from ordinary hosts by how their ports respond. */
public final class NatAnalysisType implements AnalysisType {
  public static final String NAME = "nat";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<String> outcomes() {
    return Set.of("nat");
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path file) {
    return ofCells(site, state, file, Share.WHOLE);
  }

  @Override
  public @Nullable Analysis start(Site site, State state, @Nullable Path file, Share share) {
    return share.hasCells() ? ofCells(site, state, file, share) : null;
  }

  /** Returns the name in a card of the held-out F1 of one of its classifiers. */
  public static String scoreName(String part) {
    return "F1 " + part;
  }

  private static Analysis ofCells(Site site, State state, @Nullable Path file, Share share) {
    Lazy<Model> model = new Lazy<>(() -> ModelFile.load(NAME, file, PortResponses.SCHEMA));
    if (file != null) {
      Model own = model.get();
      own.classifier(
          Stream.of(PortSet.values())
              .map(PortSet::part)
              .filter(own::hasClassifier)
              .findFirst()
              .orElse(Model.MAIN));
    }
    return new NatAnalysis(site, state, model, share);
  }
}
