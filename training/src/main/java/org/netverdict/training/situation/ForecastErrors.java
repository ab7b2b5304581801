package org.netverdict.training.situation;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.Stage;
import org.netverdict.ml.situation.Valuation;
import weka.core.Utils;

/** The errors of one way of forecasting, summed over hosts and steps for each horizon. */
final class ForecastErrors {
  /** Gives the forecast for each step of the horizon, knowing a timeline up to a step. */
  interface Forecaster {
    double[][] from(HostTimeline timeline, int step);

    static Forecaster of(SituationModel model) {
      return (timeline, step) -> model.forecast(timeline.recent(step));
    }

    static Forecaster sameAsNow() {
      return staying(moment -> Stage.ALL.get(Utils.maxIndex(moment.belief())).certain());
    }

    static Forecaster staying(Function<HostTimeline.Moment, double[]> now) {
      return (timeline, step) ->
          Collections.nCopies(SituationModel.HORIZON, now.apply(timeline.moments.get(step)))
              .toArray(double[][]::new);
    }
  }

  private final Valuation valuation;
  private final double[] steps = new double[SituationModel.HORIZON];
  private final double[] brier = new double[SituationModel.HORIZON];
  private final double[] squared = new double[SituationModel.HORIZON];
  private double changes;
  private double brierOnChanges;

  ForecastErrors(Valuation valuation) {
    this.valuation = valuation;
  }

  ForecastErrors add(List<HostTimeline> timelines, Forecaster forecaster) {
    for (HostTimeline timeline : timelines) {
      List<HostTimeline.Moment> moments = timeline.moments;
      for (int step = 0; step + 1 < moments.size(); step++) {
        double[][] forecast = forecaster.from(timeline, step);
        for (int ahead = 0; ahead < forecast.length && step + ahead + 1 < moments.size(); ahead++) {
          add(ahead, moments.get(step), moments.get(step + ahead + 1).truth(), forecast[ahead]);
        }
      }
    }
    return this;
  }

  private void add(int ahead, HostTimeline.Moment now, Stage truth, double[] forecast) {
    double error = 0;
    for (int state = 0; state < Stage.COUNT; state++) {
      error += Math.pow(forecast[state] - (state == truth.index ? 1 : 0), 2);
    }
    steps[ahead] += (double) now.times();
    brier[ahead] += now.times() * error;
    squared[ahead] += now.times() * Math.pow(valuation.of(forecast) - valuation.of(truth), 2);
    if (ahead == 0 && truth != now.truth()) {
      changes++;
      brierOnChanges += error;
    }
  }

  double brier(int ahead) {
    return brier[ahead - 1] / steps[ahead - 1];
  }

  /** Returns the one-step Brier score where the true state changes. */
  double brierOnChanges() {
    return brierOnChanges / changes;
  }

  /** Returns the mean squared error of the situation value. */
  double mse(int ahead) {
    return squared[ahead - 1] / steps[ahead - 1];
  }

  double rmse(int ahead) {
    return Math.sqrt(mse(ahead));
  }

  long steps() {
    return (long) steps[0];
  }

  long changes() {
    return (long) changes;
  }
}
