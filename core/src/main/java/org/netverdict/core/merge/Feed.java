package org.netverdict.core.merge;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.event.Event;

/**
 * One ordered stream of events: a file, a partition or a socket. The merge's thread reads it. When
 * {@link #read} returns, the input's state says how far it has got, so that a checkpoint at any
 * such moment neither loses nor repeats an event.
 */
public interface Feed {
  /** What to expect of a further read. */
  enum Supply {
    /** This read made progress, so the next may too. */
    MORE,
    /** A backlog is known to exist, and is on its way. */
    AWAITED,
    IDLE,
    ENDED
  }

  /** How the events got here. */
  enum Origin {
    /** Read from a store, which may hold a long backlog. */
    STORED,
    /** Sent by a peer that waits while the service is busy. */
    PUSHED,
    /** Sent with no promise, so a crash may lose them. */
    BEST_EFFORT
  }

  /** Returns a name that orders the feeds of one input and is the same after a restart. */
  String name();

  Origin origin();

  /**
   * Returns the time of its first event, where that is known without holding anything open. Such a
   * feed is best left unread until the merge has come to that time.
   */
  default Instant notBefore() {
    return Instant.MIN;
  }

  /** Adds the next events without waiting. Damaged input is reported and passed over. */
  Supply read(List<Event> into);
}
