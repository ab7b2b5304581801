package org.netverdict.app.analyze;

import java.util.List;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;

/**
 * Somewhere that a finite run's results go. One thread calls it, in order; it throws {@link
 * UserError}.
 */
public interface Sink extends AutoCloseable {
  /** Takes results. Quiet verdicts are among them only if the user asked for those. */
  void accept(Results results);

  /** Takes the quiet verdicts that the user did not ask for, before the rest are accepted. */
  default void withheld(List<Verdict> quiet, Results rest) {}

  /** Tells, after closing, whether any verdict was refused. */
  default boolean lostAny() {
    return false;
  }

  /** Writes whatever is still held. */
  @Override
  default void close() {}
}
