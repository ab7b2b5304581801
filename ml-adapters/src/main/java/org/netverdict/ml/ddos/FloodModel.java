package org.netverdict.ml.ddos;

import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;

/**
 * Scores with a model file. Its principal classifier judges count tables; a part that a site's own
 * model lacks comes from the shipped one. Each part is loaded at first use.
 */
public final class FloodModel implements FloodScorer {
  /**
   * A model of the first release may have a part "flows", whose features are no longer measured.
   */
  public static final String FLOWS = "flow-behaviour";

  public static final String FORECAST = "forecast";

  private record Part(Predictor predictor, ModelId id) {
    Score score(double[] features) {
      return new Score(predictor.distribution(features)[1], id);
    }
  }

  private final Lazy<Model> shipped = new Lazy<>(() -> ModelFile.load(DdosType.NAME, null));
  private final Supplier<Model> model;
  private final @Nullable CountFrame frame;
  private final Lazy<Part> counts;
  private final Lazy<Part> flows;
  private final Lazy<Part> forecast;
  private final MonotoneScore flowScore;

  /** Uses the given model, or else the shipped one. */
  public FloodModel(@Nullable Model own) {
    model = own == null ? shipped : () -> own;
    frame = own == null ? null : frameOf(own);
    counts = part(Model.MAIN, frame == null ? CountFeatures.SCHEMA : frame.schema());
    forecast = part(FORECAST, AttackSchedule.SCHEMA);
    flows = part(FLOWS, FlowFeatures.SCHEMA);
    flowScore = new MonotoneScore(features -> flows.get().score(features).probability());
  }

  /** Loads and checks a model file, if there is one. */
  public static FloodModel of(@Nullable Path file) {
    if (file == null) {
      return new FloodModel(null);
    }
    CountFrame frame = frameOf(ModelFile.load(DdosType.NAME, file));
    return new FloodModel(
        ModelFile.load(DdosType.NAME, file, frame == null ? CountFeatures.SCHEMA : frame.schema()));
  }

  /** Returns what the model sees, if it is one of the paper's methods. */
  private static @Nullable CountFrame frameOf(Model model) {
    return Stream.of(CountFrame.values())
        .filter(frame -> frame.schema().features().equals(model.card().schema().features()))
        .findFirst()
        .orElse(null);
  }

  @Override
  public void warmUp() {
    flows.get().score(new double[FlowFeatures.SCHEMA.features().size()]);
  }

  @Override
  public Score forecast(double[] features) {
    return forecast.get().score(features);
  }

  @Override
  public Score flows(Subject subject, double[] features) {
    return new Score(flowScore.of(features), flows.get().id());
  }

  @Override
  public Score counts(CountFeatures row, CountColumn column, double[] recent) {
    return counts.get().score(frame == null ? row.of(column) : frame.of(recent));
  }

  private Lazy<Part> part(String name, Schema schema) {
    return new Lazy<>(() -> {
      Model source = model.get().hasClassifier(name) ? model.get() : shipped.get();
      return new Part(new Predictor(source.classifier(name), schema), source.id());
    });
  }
}
