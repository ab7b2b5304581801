package org.netverdict.ml.ddos;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;

/** The ddos analysis in a collector: it folds flows, and leaves the judging to the cells. */
final class CollectorAnalysis implements Analysis {
  private final PendingWindows pending;
  private final FlowAggregator aggregator;
  private final int collector;
  private final Consumer<CollectedWindows> toCells;
  private @Nullable FloodThresholds thresholds;

  CollectorAnalysis(Site site, State state, int collector, Consumer<CollectedWindows> toCells) {
    pending = new PendingWindows(state);
    aggregator = new FlowAggregator(site, state, pending);
    this.collector = collector;
    this.toCells = toCells;
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof FlowBatch batch) {
      thresholds = FloodThresholds.of(step.rules(), thresholds);
      aggregator.fold(batch, thresholds, step);
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    aggregator
        .take(step)
        .forEach((target, windows) ->
            toCells.accept(new CollectedWindows(step.time(), collector, target, windows)));
  }

  @Override
  public boolean isBacklogged() {
    return pending.isFull();
  }

  @Override
  public long nextDue() {
    return pending.nextDue();
  }
}
