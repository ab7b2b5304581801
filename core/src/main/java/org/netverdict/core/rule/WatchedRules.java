package org.netverdict.core.rule;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Signature;

/** The base of rule sets that look on while another one decides. */
public abstract class WatchedRules implements RuleSet {
  private final RuleSet watched;

  protected WatchedRules(RuleSet watched) {
    this.watched = watched;
  }

  @Override
  public String version() {
    return watched.version();
  }

  @Override
  public Thresholds thresholds() {
    return watched.thresholds();
  }

  @Override
  public boolean uses(Phase phase, Class<?> factType) {
    return watched.uses(phase, factType);
  }

  @Override
  public ThreatLists threats() {
    return watched.threats();
  }

  @Override
  public void prepare(List<?> items, Step step) {
    watched.prepare(items, step);
  }

  @Override
  public Optional<String> exception(Decision decision) {
    return watched.exception(decision);
  }

  @Override
  public boolean excepts(
      String analysis, Instant time, Address host, @Nullable Address peer, Signature signature) {
    return watched.excepts(analysis, time, host, peer, signature);
  }
}
