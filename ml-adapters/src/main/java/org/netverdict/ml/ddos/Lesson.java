package org.netverdict.ml.ddos;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.netverdict.core.Subject;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.ml.model.Schema;
import weka.core.Instances;

/**
 * Runs labelled traffic through the real analysis and keeps the features that it shows its model.
 * The label stands in for the model's answer, so baselines form as they would with a perfect one.
 */
final class Lesson implements Scorer {
  final Instances counts = CountFeatures.SCHEMA.dataset("ddos counts");
  final Instances flows = FlowFeatures.SCHEMA.dataset("ddos flows");
  private final RuleSet rules;
  private Pipeline pipeline;
  private boolean flooding;

  Lesson(RuleSet rules) {
    this.rules = rules;
    pipeline = DdosType.alone(this, rules);
  }

  /** Tells whether a row's label names an attack. */
  static boolean isAttack(CountSample row) {
    return !Set.of("", "0", "0.0", "normal", "benign", "false", "no", "none")
        .contains(row.label().strip().toLowerCase(Locale.ROOT));
  }

  /** Starts another scenario, which shares no history with the last. */
  void next() {
    pipeline.finish();
    pipeline = DdosType.alone(this, rules);
  }

  void teach(CountSample row) {
    pipeline.accept(List.of(row));
  }

  /** Teaches one export second, whose suspect traffic is a flood or is not. */
  void teach(FlowBatch batch, boolean flood) {
    flooding = flood;
    pipeline.accept(List.of(batch));
    pipeline.settle();
  }

  @Override
  public Score forecast(double[] features) {
    return new Score(0, null);
  }

  @Override
  public Score flows(Subject subject, double[] features) {
    return note(flows, features, flooding);
  }

  @Override
  public Score counts(CountFeatures row, Column column, double[] recent) {
    return note(counts, row.of(column), isAttack(row.row));
  }

  private static Score note(Instances rows, double[] features, boolean attack) {
    rows.add(Schema.row(features, attack ? 1 : 0));
    return new Score(attack ? 1 : 0, null);
  }
}
