package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.rule.Thresholds;

/** Gives each state its situation value, by the numbers in the thresholds. */
public final class Valuation {
  private final Map<Standing, Double> values = new EnumMap<>(Standing.class);
  private final double[] ofStages = new double[Stage.COUNT];
  private final Map<String, Double> named = new TreeMap<>();
  private final Map<Severity, Double> weights = new EnumMap<>(Severity.class);

  public Valuation(Thresholds thresholds) {
    for (Standing standing : Standing.ALL) {
      double value = standing == Standing.GOOD ? 0 : thresholds.of("situation.value_" + standing);
      values.put(standing, value);
      named.put(standing.toString(), value);
      if (standing != Standing.SUSPECTED) {
        ofStages[standing.stage.index] = value;
      }
    }
    for (Severity criticality : Severity.values()) {
      weights.put(criticality, thresholds.of("situation.asset_" + criticality));
    }
  }

  /** Returns the expected value of a host that holds no state. */
  public double of(double[] belief) {
    return of(belief, Standing.GOOD);
  }

  /** Returns the expected value of a host that is held at least in its standing state. */
  double of(double[] belief, Standing standing) {
    double value = 0;
    for (int state = 0; state < Stage.COUNT; state++) {
      value += belief[state] * (state > standing.stage.index ? ofStages[state] : of(standing));
    }
    return value;
  }

  public double of(Stage stage) {
    return ofStages[stage.index];
  }

  double of(Standing standing) {
    return requireNonNull(values.get(standing));
  }

  Map<String, Double> byState() {
    return Collections.unmodifiableMap(named);
  }

  double weight(Severity criticality) {
    return requireNonNull(weights.get(criticality));
  }

  static Severity criticality(Site site, Address host) {
    Asset asset = site.assets().get(host);
    return asset == null ? Severity.MEDIUM : asset.criticality();
  }
}
