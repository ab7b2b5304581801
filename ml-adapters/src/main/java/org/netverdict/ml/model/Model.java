package org.netverdict.ml.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.netverdict.core.ModelId;
import tools.jackson.core.JacksonException;
import weka.classifiers.Classifier;

/**
 * A trained model: its card, any number of named Weka classifiers, and plain parameters. Immutable
 * and safe to share; a part is decoded only when it is asked for.
 */
public final class Model {
  /** The name of a model's only or principal classifier. */
  public static final String MAIN = "main";

  static final String PARAMETERS = "parameters.json";
  static final String CLASSIFIER_SUFFIX = ".classifier";

  private final ModelCard card;
  private final SortedMap<String, byte[]> parts;

  Model(ModelCard card, SortedMap<String, byte[]> parts) {
    this.card = card;
    this.parts = parts;
  }

  public ModelCard card() {
    return card;
  }

  /** The name and version that verdicts carry. */
  public ModelId id() {
    return new ModelId(card.algorithm(), card.version());
  }

  public boolean hasClassifier(String name) {
    return parts.containsKey(name + CLASSIFIER_SUFFIX);
  }

  /** A fresh copy of a classifier, because some give wrong answers when threads share them. */
  public Classifier classifier(String name) {
    return ClassifierCodec.decode(part(name + CLASSIFIER_SUFFIX)).classifier();
  }

  /** A fresh predictor for the principal classifier. */
  public Predictor predictor() {
    return new Predictor(classifier(MAIN), card.schema());
  }

  /** The parameters given to {@link Builder#parameters}, read as {@code type}. */
  public <T> T parameters(Class<T> type) {
    try {
      return ModelFile.JSON.readValue(part(PARAMETERS), type);
    } catch (JacksonException e) {
      throw new ModelException(
          "the "
              + card.analysis()
              + " model's parameters are not those this version reads; train it again",
          e);
    }
  }

  SortedMap<String, byte[]> parts() {
    return parts;
  }

  private byte[] part(String name) {
    byte[] part = parts.get(name);
    if (part == null) {
      throw new ModelException(
          "the %s model has no %s; make it with \"model train %s\""
              .formatted(card.analysis(), name, card.analysis()));
    }
    return part;
  }

  static String version(SortedMap<String, byte[]> parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      parts.forEach((name, bytes) -> {
        digest.update(name.getBytes(UTF_8));
        digest.update(bytes);
      });
      return HexFormat.of().formatHex(digest.digest(), 0, 6);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Collects the parts of a new model. */
  public static final class Builder {
    private final String analysis;
    private final String algorithm;
    private final Schema schema;
    private final long seed;
    private final Provenance from;
    private final SortedMap<String, byte[]> parts = new TreeMap<>();
    private final Map<String, Double> scores = new TreeMap<>();

    /** Starts a model whose card names this seed and data. */
    public Builder(String analysis, String algorithm, Schema schema, long seed, Provenance from) {
      this.analysis = analysis;
      this.algorithm = algorithm;
      this.schema = schema;
      this.seed = seed;
      this.from = from;
    }

    /** Adds a trained classifier, refusing one that could not be loaded again. */
    public Builder classifier(String name, Classifier classifier) {
      byte[] bytes = ClassifierCodec.encode(classifier);
      ClassifierCodec.decode(bytes);
      parts.put(name + CLASSIFIER_SUFFIX, bytes);
      return this;
    }

    /** Stores a record of numbers, arrays, lists and text as JSON. */
    public Builder parameters(Object parameters) {
      parts.put(PARAMETERS, ModelFile.json(parameters));
      return this;
    }

    /** Records a figure measured on data that was not trained on; NaN is left out. */
    public Builder score(String name, double value) {
      if (Double.isFinite(value)) {
        scores.put(name, Math.round(value * 10_000) / 10_000.0);
      }
      return this;
    }

    public Model build() {

      ModelCard card =
          new ModelCard(
              analysis,
              algorithm,
              from.data(),
              from.credit(),
              from.simulated(),
              schema,
              seed,
              scores,
              version(parts));
      return new Model(card, new TreeMap<>(parts));
    }
  }
}
