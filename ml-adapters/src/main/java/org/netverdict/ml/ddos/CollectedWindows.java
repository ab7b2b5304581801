package org.netverdict.ml.ddos;

import java.time.Instant;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;

/** What one collector's flows of one step add to a target's windows. */
record CollectedWindows(Instant time, int collector, FloodTarget target, PartialWindows windows)
    implements Note {
  @Override
  public Subject subject() {
    return target.subject();
  }
}
