package org.netverdict.connectors.text;

import java.util.function.Supplier;
import org.netverdict.core.format.Source;

/** What a decoder carries from one record to the next. */
public final class Remembered {
  private Remembered() {}

  /**
   * Returns an object that survives a restart if the input is live. A file gets its own, because
   * the files of one command share a state.
   */
  public static <V> V of(Source source, String name, Class<V> type, Supplier<V> blank) {
    return source.live() ? source.state().single(name, 1, type, blank) : blank.get();
  }
}
