package org.netverdict.app.config;

import java.util.function.Consumer;
import org.netverdict.app.Terminal;
import org.netverdict.core.format.Rejection;

/** Prints rejected input, but not so much of it that everything else scrolls away. */
final class RejectionLog implements Consumer<Rejection> {
  private static final int MOST_SHOWN = 100;

  private final Terminal terminal;
  private long count;

  RejectionLog(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void accept(Rejection rejection) {
    // One without content is about a whole file, and is always shown.
    if (rejection.content().length == 0 || ++count <= MOST_SHOWN) {
      terminal.error(rejection.toString());
    } else if (count == MOST_SHOWN + 1) {
      terminal.error("further rejected records are counted, not listed");
    }
  }
}
