package org.netverdict.training.ddos;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.ml.ddos.CountColumn;
import org.netverdict.ml.ddos.CountFeatures;
import org.netverdict.ml.ddos.FloodScorer;
import org.netverdict.ml.ddos.FlowFeatures;
import org.netverdict.ml.model.Schema;
import weka.core.Instances;

/**
 * Runs labelled traffic through the real analysis and keeps the features that it shows its model.
 * The label stands in for the model's answer, so baselines form as they would with a perfect one.
 */
final class FeatureRecorder implements FloodScorer {
  final Instances counts = CountFeatures.SCHEMA.dataset("ddos counts");

  private final RuleSet rules;
  private Pipeline pipeline;
  private final Map<String, double[]> flows = new LinkedHashMap<>();
  private @Nullable FlowScenario teaching;

  FeatureRecorder(RuleSet rules) {
    this.rules = rules;
    pipeline = DdosPipeline.start(this, rules);
  }

  /** Tells whether a row's label names an attack. */
  static boolean isAttack(CountSample row) {
    return !Set.of("", "0", "0.0", "normal", "benign", "false", "no", "none")
        .contains(row.label().strip().toLowerCase(Locale.ROOT));
  }

  /** Starts another scenario, which shares no history with the last. */
  void next() {
    DdosPipeline.checked(pipeline.finish());
    pipeline = DdosPipeline.start(this, rules);
  }

  void teach(CountSample row) {
    pipeline.accept(List.of(row));
  }

  /**
   * Returns the different rows of features that a scenario's event gives, each with its label last.
   */
  List<double[]> teach(FlowScenario scenario) {
    teaching = null;
    DdosPipeline.checked(pipeline.accept(scenario.before()));
    DdosPipeline.checked(pipeline.settle());
    teaching = scenario;
    flows.clear();
    DdosPipeline.checked(pipeline.accept(scenario.event()));
    next();
    return List.copyOf(flows.values());
  }

  @Override
  public Score forecast(double[] features) {
    return new Score(0, null);
  }

  @Override
  public Score flows(Subject subject, double[] features) {
    boolean flood = teaching != null && teaching.isVictim(subject);
    // Beside a flood, nothing is known of the traffic to other hosts.
    if (teaching != null
        && (flood ? isOfFlood(features) : teaching.victim() == null)
        && (subject.network() == null || teaching.spread())) {
      double[] row = Arrays.copyOf(features, features.length + 1);
      row[features.length] = flood ? 1 : 0;
      flows.put(Arrays.toString(row), row);
    }
    return new Score(flood ? 1 : 0, null);
  }

  /** A flood's answered part may be a mere remainder, unless it comes from many sources. */
  private static boolean isOfFlood(double[] features) {
    List<String> names = FlowFeatures.SCHEMA.features();
    return features[names.indexOf("is_answered")] == 0 || features[names.indexOf("sources")] > 0;
  }

  @Override
  public Score counts(CountFeatures row, CountColumn column, double[] recent) {
    boolean attack = isAttack(row.row);
    counts.add(Schema.row(row.of(column), attack ? 1 : 0));
    return new Score(attack ? 1 : 0, null);
  }
}
