package org.netverdict.core.rule;

/** The two points in a step at which rules raise verdicts. */
public enum Phase {
  /** The packs named after analyses, on their findings. */
  DECIDE,
  /**
   * The correlation pack and the site's own rules, on every fact and on the first phase's outcomes.
   */
  CORRELATE
}
