package org.netverdict.training.situation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.netverdict.core.Address;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.AlertType;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.situation.SignatureModel;
import org.netverdict.ml.situation.SignatureText;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Predictions;
import org.netverdict.training.model.Trainer;
import org.netverdict.training.model.TrainingRequest;
import org.netverdict.training.model.WekaClassifiers;
import weka.classifiers.functions.SGD;
import weka.core.Instances;
import weka.core.SelectedTag;
import weka.core.SparseInstance;

/** Trains the model that reads direction and strength from a bare alert's message and class. */
public final class SignatureTrainer implements Trainer {
  private static final String LOGISTIC = "logistic";
  private static final int FEWEST_USES = 4;
  private static final int EPOCHS = 25;
  private static final double LEARNING_RATE = 0.05;
  private static final double SMALLEST_WEIGHT = 0.08;
  private static final List<List<String>> CLASSES =
      List.of(List.of("server", "client"), List.of("request", "reply"), List.of("major", "minor"));

  /** What the table's kinds imply, which is the baseline. */
  private static final Set<String> OF_SERVERS =
      Set.of("probe", "listed", "guess", "exploit", "suspect", "success", "shell");

  private static final Set<String> MINOR =
      Set.of("noise", "probe", "listed", "adware", "oddity", "remote", "ip_check");

  @Override
  public String analysis() {
    return SignatureModel.NAME;
  }

  @Override
  public Map<String, String> algorithms() {
    return Map.of(
        LOGISTIC, "Weka's SGD with log loss on words and pairs of words, for each question");
  }

  @Override
  public Model train(TrainingRequest request) {
    List<LabelledSignature> all = LabelledSignature.read(request.data());
    SignatureModel model = fit(all, request.seed());
    Model.Builder builder =
        request
            .modelBuilder(
                analysis(),
                LOGISTIC,
                new Schema(List.of("message", "class"), SignatureModel.QUESTIONS))
            .parameters(model);
    for (int question = 0; question < CLASSES.size(); question++) {
      builder.score(
          "accuracy_" + SignatureModel.QUESTIONS.get(question),
          measure(model, setAside(all, request), question).accuracy());
    }
    return builder.build();
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    List<LabelledSignature> all = LabelledSignature.read(request.data());
    List<LabelledSignature> test = setAside(all, request);
    if (test.isEmpty()) {
      throw new ModelException(
          "no signature is left to measure on; give more, or some with --test");
    }
    SignatureModel model =
        request.model() == null
            ? fit(all, request.seed())
            : ModelFile.load(analysis(), request.model()).parameters(SignatureModel.class);
    List<MethodResult> methods = new ArrayList<>();
    for (int question = 0; question < CLASSES.size(); question++) {
      methods.add(measure(model, test, question));
      methods.add(byTable(request.rules().get(), test, question));
    }
    return new Evaluation(
        analysis(),
        List.of(
            "Measured on "
                + Words.count(test.size(), "signature")
                + " not trained on: those of --test, else those whose sid leaves 6 or 7 when"
                + " divided by 8."),
        methods,
        List.of());
  }

  @Override
  public Instances features(TrainingRequest request) {
    List<LabelledSignature> all = LabelledSignature.read(request.data());
    return dataset(all, vocabulary(all), SignatureModel.CLIENT);
  }

  private static List<LabelledSignature> setAside(
      List<LabelledSignature> all, TrainingRequest request) {
    return request.test().isEmpty()
        ? all.stream().filter(LabelledSignature::isSetAside).toList()
        : LabelledSignature.read(request.test());
  }

  private static SignatureModel fit(List<LabelledSignature> all, long seed) {
    List<LabelledSignature> training = all.stream().filter(one -> !one.isSetAside()).toList();
    List<String> vocabulary = vocabulary(training);
    if (vocabulary.isEmpty()) {
      throw new ModelException("there are too few signatures to learn from");
    }
    Map<String, double[]> weights = new TreeMap<>();
    for (int question = 0; question < CLASSES.size(); question++) {
      SGD logistic = new SGD();
      logistic.setLossFunction(new SelectedTag(SGD.LOGLOSS, SGD.TAGS_SELECTION));
      logistic.setEpochs(EPOCHS);
      logistic.setLearningRate(LEARNING_RATE);
      logistic.setDontNormalize(true);
      logistic.setDontReplaceMissing(true);
      logistic.setSeed((int) seed);
      double[] fitted =
          WekaClassifiers.train(logistic, dataset(training, vocabulary, question)).getWeights();
      for (int i = 0; i <= vocabulary.size(); i++) {
        // The class has a place among the weights, and the bias comes after it.
        boolean bias = i == vocabulary.size();
        double weight = fitted[bias ? fitted.length - 1 : i];
        if (Math.abs(weight) >= SMALLEST_WEIGHT) {
          weights
                  .computeIfAbsent(
                      bias ? SignatureModel.BIAS : vocabulary.get(i),
                      _ -> new double[CLASSES.size()])[question] =
              Math.round(weight * 100) / 100.0;
        }
      }
    }
    return new SignatureModel(weights, ordinaryWords(training));
  }

  private static List<String> vocabulary(List<LabelledSignature> signatures) {
    Map<String, Integer> uses = new TreeMap<>();
    signatures.forEach(
        one -> one.features().forEach(feature -> uses.merge(feature, 1, Integer::sum)));
    uses.values().removeIf(count -> count < FEWEST_USES);
    return List.copyOf(uses.keySet());
  }

  private static Instances dataset(
      List<LabelledSignature> signatures, List<String> vocabulary, int question) {
    List<String> names = vocabulary.stream().map(feature -> "has " + feature).toList();
    Instances data =
        new Schema(names, CLASSES.get(question)).dataset(SignatureModel.QUESTIONS.get(question));
    for (LabelledSignature one : signatures) {
      int answer = one.answers().get(question);
      if (answer >= 0) {
        int[] places =
            IntStream.concat(
                    one.features().stream()
                        .mapToInt(feature -> Collections.binarySearch(vocabulary, feature))
                        .filter(place -> place >= 0),
                    IntStream.of(vocabulary.size()))
                .toArray();
        double[] values = new double[places.length];
        Arrays.fill(values, 1);
        values[places.length - 1] = answer;
        data.add(new SparseInstance(1, values, places, vocabulary.size() + 1));
      }
    }
    return data;
  }

  /**
   * A word is ordinary if rules on other subjects use it, or malware's rules use it after the
   * family's name, more than those use it at their start.
   */
  private static List<String> ordinaryWords(List<LabelledSignature> signatures) {
    Map<String, Integer> balance = new TreeMap<>();
    for (String name :
        signatures.stream()
            .map(one -> one.signature().name().replaceAll("\\(.*|\\d+$", ""))
            .distinct()
            .toList()) {
      SignatureText text = SignatureText.of(name);
      List<String> words = text.words();
      for (int i = 0; i < words.size(); i++) {
        String word = words.get(i).toLowerCase(Locale.ROOT);
        boolean likeName = text.isMalware() && i < 3 && !word.equals(words.get(i));
        balance.merge(word, likeName ? -1 : 1, Integer::sum);
      }
    }
    balance
        .entrySet()
        .removeIf(word ->
            word.getValue() < 1 || word.getKey().length() < 3 || !word.getKey().matches("[a-z]+"));
    return List.copyOf(balance.keySet());
  }

  private static MethodResult measure(
      SignatureModel model, List<LabelledSignature> test, int question) {
    Predictions predictions = new Predictions(CLASSES.get(question));
    for (LabelledSignature one : test) {
      if (one.answers().get(question) >= 0) {
        double yes = model.probabilities(one.features())[question];
        predictions.add(one.answers().get(question), new double[] {1 - yes, yes});
      }
    }
    return predictions.result(SignatureModel.QUESTIONS.get(question) + ": " + LOGISTIC);
  }

  private static MethodResult byTable(RuleSet rules, List<LabelledSignature> test, int question) {
    Predictions predictions = new Predictions(CLASSES.get(question));
    for (LabelledSignature one : test) {
      if (one.answers().get(question) >= 0) {
        String category = SignatureText.of(one.signature().name()).category();
        AlertType type =
            new AlertType(one.signature(), new AlertType.Estimate(category, "", "", 0));
        rules.prepare(List.of(type), new TableStep(rules));
        boolean yes =
            switch (question) {
              case SignatureModel.CLIENT -> !OF_SERVERS.contains(type.getKind());
              case SignatureModel.REPLY ->
                  type.getKind().equals("content") || type.mentions("response|reply|landing|cert*");
              default -> MINOR.contains(type.getKind());
            };
        predictions.add(one.answers().get(question), yes ? 1 : 0);
      }
    }
    return predictions
        .result(SignatureModel.QUESTIONS.get(question) + ": keyword table")
        .asBaseline();
  }

  /** What the table of alert kinds needs of a step, which is nothing but a place for faults. */
  private record TableStep(RuleSet rules) implements Step {
    @Override
    public long second() {
      return 0;
    }

    @Override
    public boolean isLast() {
      return false;
    }

    @Override
    public HostProfile profile(Address address) {
      throw new UnsupportedOperationException("a table of alert kinds sees no host");
    }

    @Override
    public void chart(SeriesPoint point) {}

    @Override
    public void fault(String culprit, String subject, RuntimeException failure) {
      throw new ModelException(culprit + " failed: " + failure.getMessage(), failure);
    }
  }
}
