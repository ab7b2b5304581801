package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;

/** The home hosts that send much of a flood. They may be in any cell. */
record Senders(Surge surge, List<Heaviest.Entry> hosts) implements Note {
  @Override
  public Instant time() {
    return surge.time();
  }

  @Override
  public Subject subject() {
    return surge.subject();
  }
}
