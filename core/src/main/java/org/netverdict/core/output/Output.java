package org.netverdict.core.output;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Verdict;

/**
 * A destination for verdicts. One thread calls it, in order. It connects at first use and again
 * after a failure. No message of its own holds a secret.
 */
public interface Output extends Closeable {
  /** A verdict that the destination will never take, and why. */
  record Refusal(Verdict verdict, String reason) {}

  /**
   * Tries the destination without sending a verdict. The exception's message is one clear sentence.
   */
  void check() throws IOException;

  /**
   * Returns once each verdict is safely there or refused for good. After an exception or a crash
   * the caller sends the same verdicts again, perhaps with more behind them; a destination that
   * promises exactly once tells them by id.
   *
   * @throws IOException if trying later may help; its message is one clear sentence
   */
  List<Refusal> deliver(List<Verdict> verdicts) throws IOException;

  /** Takes chart points, if the destination has a use for them. Sending one twice is harmless. */
  default void chart(List<SeriesPoint> points) throws IOException {}
}
