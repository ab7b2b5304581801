package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;

/**
 * Something that went wrong in the service itself. The time is the wall clock's.
 *
 * @param culprit the rule, store or output
 * @param count how often since the last report; 0 says that it works again
 */
public record TroubleReport(Instant time, Kind trouble, String culprit, long count, String reason)
    implements Event {
  /** What can go wrong. */
  public enum Kind {
    FAULT,
    EVICTION,
    RELOAD,
    OUTPUT,
    /** Events came later than the horizon. This alone is stamped with event time. */
    LATE
  }

  /** Reports an event that is later than the horizon, at the time that the others have reached. */
  public static TroubleReport tooLate(Event event, Instant reached) {
    return new TroubleReport(
        reached,
        Kind.LATE,
        event.kind() + "s",
        event.size(),
        "the last is of "
            + event.time()
            + ", "
            + Duration.between(event.time(), reached).toHours()
            + " hours before the newest event");
  }

  @Override
  public String kind() {
    return "health";
  }

  @Override
  public void describe(int record, Fields fields) {
    fields.put("netverdict.health.culprit", culprit);
    fields.put("netverdict.health.count", count);
    fields.put("event.reason", reason);
  }
}
