package org.netverdict.routes.service;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.event.Event;

/** Events that a command has left for the service, such as clearing a host. */
public interface Orders {
  /** Returns what is waiting, stamped with this time. The service's thread asks once a second. */
  List<? extends Event> pending(Instant time);

  /** Says that what {@link #pending} last returned has been judged and committed. */
  void done();

  /** Says that one of the pending events concerns nothing known, and is not judged. */
  default void refuse(Event order) {}
}
