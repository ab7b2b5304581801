package org.netverdict.core.output;

import java.io.IOException;
import java.util.List;

/** Where a service keeps what it could not read or deliver. Thread-safe. */
public interface DeadLetters {
  /** Returns once the letters are on disk. */
  void keep(List<DeadLetter> letters) throws IOException;

  /** Returns some of the letters that a user has asked to be tried again; none if none is left. */
  List<DeadLetter> toReplay() throws IOException;

  /** Forgets what {@link #toReplay} last returned. */
  void replayed() throws IOException;
}
