package org.netverdict.app.cluster;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.netverdict.cluster.Member;
import org.netverdict.core.ClusterStatus;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.rule.RuleSet;

/** Judging that leaves the events to a cluster's workers. */
record ClusterJudging(Member member) implements Judging {
  @Override
  public Results accept(List<? extends Event> events) {
    return member.collector().accept(events);
  }

  @Override
  public Results settle() {
    return member.collector().settle();
  }

  @Override
  public Results poll() {
    return new Results(List.of(), List.of(), member.takeFaults());
  }

  @Override
  public boolean awaitsCheckpoint() {
    return member.collector().isDue();
  }

  @Override
  public void flush(boolean drained) {
    member.collector().flush(drained);
  }

  @Override
  public void committed() {
    member.collector().committed();
  }

  @Override
  public boolean isFull() {
    return member.collector().isFull();
  }

  @Override
  public Map<String, Long> totals() {
    return member.totals();
  }

  @Override
  public Map<String, Long> evictions() {
    return member.evictions();
  }

  @Override
  public Optional<ClusterStatus> cluster() {
    return Optional.of(member.status());
  }

  @Override
  public void use(RuleSet rules) {
    member.collector().use(rules);
  }

  @Override
  public Optional<Instant> time() {
    return member.collector().time();
  }

  @Override
  public long late() {
    return member.late();
  }
}
