package org.netverdict.core.facts;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;
import org.netverdict.core.rule.Evidence;

/**
 * The next attack on a subject whose attacks recur, with the forecaster's record on that subject.
 * The Brier scores come from replaying its history, each forecast made from the past alone.
 *
 * @param subject the host or network
 * @param time when the forecast is made
 * @param model the forecaster's model
 * @param probability that an attack is under way in the quarter of an hour forecast
 * @param leadSeconds how far ahead that is
 * @param attacks how many past attacks are remembered
 * @param foreseen how many of them the forecaster would have foreseen
 * @param brier the forecaster's mean squared error
 * @param brierSameAsNow that of "same as now"
 * @param brierBaseRate that of always forecasting the share of time under attack
 * @param evidence what a verdict carries
 */
public record FloodForecast(
    Subject subject,
    Instant time,
    @Nullable ModelId model,
    double probability,
    long leadSeconds,
    int attacks,
    int foreseen,
    double brier,
    double brierSameAsNow,
    double brierBaseRate,
    Map<String, Object> evidence)
    implements Finding {
  public FloodForecast {
    evidence = Evidence.plainMap(evidence);
  }

  /** Tells forecasts for different times apart, so that each is announced once. */
  @Override
  public String key() {
    return "forecast " + time.plusSeconds(leadSeconds);
  }

  @Override
  public String analysis() {
    return "ddos";
  }

  @Override
  public Cadence cadence() {
    return Cadence.EACH;
  }
}
