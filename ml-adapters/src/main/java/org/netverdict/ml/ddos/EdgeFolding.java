package org.netverdict.ml.ddos;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;

/** The ddos analysis in a collector: it folds flows, and leaves the judging to the cells. */
final class EdgeFolding implements Analysis {
  private final FlowFolder folder;
  private final Share share;
  private @Nullable Limits limits;

  EdgeFolding(Site site, State state, Share share) {
    this.folder = new FlowFolder(site, state);
    this.share = share;
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof FlowBatch batch) {
      limits = Limits.of(step.rules(), limits);
      folder.fold(batch, limits, step);
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    folder
        .take()
        .forEach((target, windows) ->
            share.pass(new Folded(step.time(), share.part(), target, windows)));
  }

  @Override
  public boolean isBacklogged() {
    return folder.isFull();
  }
}
