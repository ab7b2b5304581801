package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.rule.Thresholds;

/** Turns state probabilities into the situation value, by the numbers in the thresholds. */
final class Valuation {
  private final double[] risks = new double[Stage.COUNT];
  private final Map<Severity, Double> weights = new EnumMap<>(Severity.class);

  Valuation(Thresholds thresholds) {
    for (Stage stage : Stage.ALL.subList(1, Stage.COUNT)) {
      risks[stage.index] = thresholds.of("situation.value_" + stage);
    }
    for (Severity criticality : Severity.values()) {
      weights.put(criticality, thresholds.of("situation.asset_" + criticality));
    }
  }

  /** Returns the expected risk of a host that is held at least in its standing state. */
  double of(double[] belief, Stage standing) {
    double value = 0;
    for (int state = 0; state < Stage.COUNT; state++) {
      value += belief[state] * risks[Math.max(state, standing.index)];
    }
    return value;
  }

  double of(Stage stage) {
    return risks[stage.index];
  }

  double weight(Severity criticality) {
    return requireNonNull(weights.get(criticality));
  }

  static Severity criticality(Site site, Address host) {
    Asset asset = site.assets().get(host);
    return asset == null ? Severity.MEDIUM : asset.criticality();
  }
}
