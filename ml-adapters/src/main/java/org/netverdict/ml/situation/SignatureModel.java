package org.netverdict.ml.situation;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.ModelFile;

/**
 * Three logistic regressions on a rule's message and class, for alerts that come with nothing else.
 * Weka fits them; only their weights are kept, so that reading alerts does not load it.
 *
 * @param weights for each feature, its weight in each of the {@link #QUESTIONS}
 * @param ordinaryWords those that name no malware
 */
public record SignatureModel(Map<String, double[]> weights, List<String> ordinaryWords) {
  public static final String NAME = "signatures";

  /** The feature that every signature has. */
  public static final String BIAS = "bias:";

  /** Whether the guarded host is the client, the packet a reply, and the rule rated minor. */
  public static final List<String> QUESTIONS = List.of("client", "reply", "minor");

  public static final int CLIENT = 0;
  public static final int REPLY = 1;
  public static final int MINOR = 2;

  private static final Supplier<SignatureModel> SHIPPED =
      new Lazy<>(() -> ModelFile.load(NAME, null).parameters(SignatureModel.class));

  static SignatureModel shipped() {
    return SHIPPED.get();
  }

  /** Returns the probability of a yes to each question. */
  public double[] probabilities(Set<String> features) {
    double[] sums = weights.getOrDefault(BIAS, new double[QUESTIONS.size()]).clone();
    for (String feature : features) {
      double[] weight = weights.get(feature);
      for (int i = 0; weight != null && i < sums.length; i++) {
        sums[i] += weight[i];
      }
    }
    Arrays.setAll(sums, i -> 1 / (1 + Math.exp(-sums[i])));
    return sums;
  }
}
