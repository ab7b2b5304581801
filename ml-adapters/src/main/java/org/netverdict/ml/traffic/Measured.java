package org.netverdict.ml.traffic;

import java.time.Instant;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.facts.Fact;

/** A finding on its way from a collector to the partition that judges its subject. */
record Measured(Instant time, Fact finding) implements Note {
  @Override
  public Subject subject() {
    return finding.subject();
  }
}
