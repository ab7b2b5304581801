package org.netverdict.core.incident;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A place that holds each incident's current state as one document. One thread calls it. */
public interface IncidentIndex extends Closeable {
  /**
   * Writes these states, unless it has later ones. The same may come again.
   *
   * @throws IOException if trying later may help; its message is one clear sentence
   */
  void put(List<IncidentView.Versioned> incidents) throws IOException;
}
