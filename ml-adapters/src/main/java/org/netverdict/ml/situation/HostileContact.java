package org.netverdict.ml.situation;

import java.time.Instant;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.event.Signature;

/** A hostile alert from a source that is new to a home host. The source may be in any cell. */
record HostileContact(Instant time, Address source, Address host, Signature signature)
    implements Note {
  @Override
  public Subject subject() {
    return Subject.of(source);
  }
}
