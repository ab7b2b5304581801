package org.netverdict.core.analysis;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.rule.RuleSet;

/**
 * One whole second of event time, and what the pipeline offers during it. For the pipeline's
 * thread.
 */
public interface Step {
  /** How late an event may come and still give the outcomes that it would have in time. */
  long HORIZON_SECONDS = 86_400;

  /** Returns the step's epoch second. It covers events from then until the next. */
  long second();

  default Instant time() {
    return Instant.ofEpochSecond(second());
  }

  /**
   * Tells whether the input has ended, so that open windows are to be closed. No incident ends for
   * it.
   */
  boolean isLast();

  /** Returns the rules in force. Another instance means that cached results of theirs are stale. */
  RuleSet rules();

  HostProfile profile(Address address);

  /** Returns what was known of a host at an earlier time, such as that of a late event. */
  default HostProfile profile(Address address, Instant time) {
    return profile(address);
  }

  /** Tells whether the time is of a second that has closed. */
  default boolean isPast(Instant time) {
    return time.getEpochSecond() < second();
  }

  /**
   * Tells whether this step is only a pause in a late backlog, whose next event follows at once.
   */
  default boolean moreLateFollows() {
    return false;
  }

  /**
   * Asks for the analysis's {@link Analysis#rewind}, for a late event that concerns these hosts.
   */
  default void judgeAgain(long second, List<Address> hosts) {}

  /** Returns the facts of a type that still hold for a host, though they are no news. */
  default List<Fact> recall(Address host, Class<?> factType) {
    return factType == HostProfile.class ? List.of(profile(host)) : List.of();
  }

  /** Adds a point to a chart. An analysis bounds how many it adds. */
  void chart(SeriesPoint point);

  /** Reports that a rule or model threw on one subject, which loses this step. */
  void fault(String culprit, String subject, RuntimeException failure);
}
