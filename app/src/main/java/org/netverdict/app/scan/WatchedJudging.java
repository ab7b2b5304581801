package org.netverdict.app.scan;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.netverdict.app.rescan.RescanList;
import org.netverdict.core.Address;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.rule.RuleSet;

/** Judging whose verdicts also reach the rescan list. */
record WatchedJudging(Judging judging, RescanList list) implements Judging {
  @Override
  public Results accept(List<? extends Event> events) {
    return seen(judging.accept(events));
  }

  @Override
  public Results settle() {
    return seen(judging.settle());
  }

  @Override
  public Results poll() {
    return seen(judging.poll());
  }

  @Override
  public void flush(boolean drained) {
    judging.flush(drained);
    list.save();
  }

  @Override
  public void use(RuleSet rules) {
    judging.use(rules);
  }

  @Override
  public Optional<Instant> time() {
    return judging.time();
  }

  @Override
  public boolean mayHaveSituation(Address host) {
    return judging.mayHaveSituation(host);
  }

  @Override
  public long late() {
    return judging.late();
  }

  private Results seen(Results results) {
    if (!results.verdicts().isEmpty()) {
      list.accept(results.verdicts());
    }
    return results;
  }
}
