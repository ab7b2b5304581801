package org.netverdict.core.pipeline;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.rule.RuleSet;

/** A step of a replay: it answers as of an earlier second, and charts nothing. */
final class PastStep implements Step {
  private final Step present;
  private final List<Analysis> analyses;
  private long second;

  PastStep(Step present, List<Analysis> analyses) {
    this.present = present;
    this.analyses = analyses;
  }

  void moveTo(long later) {
    second = later;
  }

  /** Returns this step, or one like it in another second. */
  Step at(long other) {
    if (other == second) {
      return this;
    }
    PastStep step = new PastStep(present, analyses);
    step.moveTo(other);
    return step;
  }

  @Override
  public long second() {
    return second;
  }

  @Override
  public boolean isLast() {
    return false;
  }

  @Override
  public RuleSet rules() {
    return present.rules();
  }

  @Override
  public HostProfile profile(Address address) {
    return present.profile(address, time());
  }

  @Override
  public HostProfile profile(Address address, Instant time) {
    return present.profile(address, time);
  }

  @Override
  public List<Fact> recall(Address host, Class<?> factType) {
    List<Fact> facts = new ArrayList<>(Step.super.recall(host, factType));
    analyses.forEach(analysis -> facts.addAll(analysis.recall(host, factType, this)));
    return facts;
  }

  @Override
  public void chart(SeriesPoint point) {}

  @Override
  public void fault(String culprit, String subject, RuntimeException failure) {
    present.fault(culprit, subject, failure);
  }
}
