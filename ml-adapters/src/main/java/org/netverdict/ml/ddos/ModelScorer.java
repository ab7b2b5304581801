package org.netverdict.ml.ddos;

import java.nio.file.Path;
import java.util.function.Supplier;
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
final class ModelScorer implements Scorer {
  static final String FLOWS = "flows";
  static final String FORECAST = "forecast";

  private record Part(Predictor predictor, ModelId id) {
    Score score(double[] features) {
      return new Score(predictor.distribution(features)[1], id);
    }
  }

  private final Lazy<Model> shipped = new Lazy<>(() -> ModelFile.load(DdosType.NAME, null));
  private final Supplier<Model> model;
  private final @Nullable Frame frame;
  private final Lazy<Part> counts;
  private final Lazy<Part> flows;
  private final Lazy<Part> forecast;

  /** Uses the given model, or else the shipped one. */
  ModelScorer(@Nullable Model own) {
    model = own == null ? shipped : () -> own;
    frame = own == null ? null : frameOf(own);
    counts = part(Model.MAIN, frame == null ? CountFeatures.SCHEMA : frame.schema());
    forecast = part(FORECAST, Outlook.SCHEMA);
    flows = part(FLOWS, FlowFeatures.SCHEMA);
  }

  /** Loads and checks a model file, if there is one. */
  static ModelScorer of(@Nullable Path file) {
    if (file == null) {
      return new ModelScorer(null);
    }
    Frame frame = frameOf(ModelFile.load(DdosType.NAME, file));
    return new ModelScorer(
        ModelFile.load(DdosType.NAME, file, frame == null ? CountFeatures.SCHEMA : frame.schema()));
  }

  private static @Nullable Frame frameOf(Model model) {
    return PaperMethod.named(model.card().algorithm()).map(method -> method.frame).orElse(null);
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
    return flows.get().score(features);
  }

  @Override
  public Score counts(CountFeatures row, Column column, double[] recent) {
    return counts.get().score(frame == null ? row.of(column) : frame.of(recent));
  }

  private Lazy<Part> part(String name, Schema schema) {
    return new Lazy<>(() -> {
      Model source = model.get().hasClassifier(name) ? model.get() : shipped.get();
      return new Part(new Predictor(source.classifier(name), schema), source.id());
    });
  }
}
