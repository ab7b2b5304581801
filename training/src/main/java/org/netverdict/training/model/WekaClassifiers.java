package org.netverdict.training.model;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.WekaRuntime;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.OptionHandler;
import weka.core.Randomizable;
import weka.core.Utils;

/** Makes and trains any Weka classifier from the text that Weka itself shows for it. */
public final class WekaClassifiers {
  private static final List<String> PACKAGES =
      List.of("trees", "functions", "bayes", "lazy", "rules", "meta");

  private WekaClassifiers() {}

  /**
   * An untrained, seeded classifier.
   *
   * @param specification a name with options, such as {@code J48 -C 0.1} or {@code
   *     weka.classifiers.trees.J48}
   * @param known the analysis's own algorithms, named in the message if there is no such classifier
   */
  public static Classifier create(String specification, long seed, Collection<String> known) {
    WekaRuntime.configure();
    String[] words = specification.strip().split("\\s+", 2);
    Class<? extends Classifier> type =
        find(words[0])
            .orElseThrow(() ->
                new ModelException(
                    "unknown algorithm \"%s\"; use %s, or a Weka classifier such as \"J48 -C 0.1\""
                        .formatted(words[0], String.join(", ", known))));
    try {
      Classifier classifier = type.getConstructor().newInstance();
      if (words.length > 1 && classifier instanceof OptionHandler handler) {
        String[] options = Utils.splitOptions(words[1]);
        handler.setOptions(options);
        Utils.checkForRemainingOptions(options);
      }
      if (classifier instanceof Randomizable random) {
        random.setSeed(Long.hashCode(seed));
      }
      return classifier;
    } catch (Exception e) {
      throw new ModelException("algorithm \"" + specification + "\": " + e.getMessage(), e);
    }
  }

  /** Trains the classifier and returns it. */
  public static <C extends Classifier> C train(C classifier, Instances data) {
    WekaRuntime.configure();
    try {
      classifier.buildClassifier(data);
      return classifier;
    } catch (Exception e) {
      throw new ModelException(
          classifier.getClass().getSimpleName()
              + " cannot be trained on this data: "
              + e.getMessage(),
          e);
    }
  }

  private static Optional<Class<? extends Classifier>> find(String name) {
    return Stream.concat(
            Stream.of(name),
            PACKAGES.stream().map(group -> "weka.classifiers." + group + "." + name))
        .flatMap(candidate -> load(candidate).stream())
        .findFirst();
  }

  private static Optional<Class<? extends Classifier>> load(String name) {
    try {
      return Optional.of(
          Class.forName(name, false, Classifier.class.getClassLoader())
              .asSubclass(Classifier.class));
    } catch (ClassNotFoundException | ClassCastException e) {
      return Optional.empty();
    }
  }
}
