package org.netverdict.core.output;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Verdict;

/**
 * A destination for verdicts. One thread calls it, in order. It connects at first use and again
 * after a failure, and waits for no answer without a {@link Deadline}. No message of its own holds
 * a secret.
 */
public interface Output extends Closeable {
  /** A verdict that the destination will never take, and why. */
  record Refusal(Verdict verdict, String reason) {}

  /** Says that the destination has asked not to be tried again for a while. */
  final class RetryLater extends IOException {
    private static final long serialVersionUID = 1;

    private final Duration pause;

    public RetryLater(String message, Duration pause) {
      super(message);
      this.pause = pause;
    }

    public Duration pause() {
      return pause;
    }
  }

  /**
   * Tries the destination without sending a verdict. The exception's message is one clear sentence.
   */
  void check() throws IOException;

  /** Says what a successful {@link #check} has shown, as a clause such as "the login works". */
  default String checked() {
    return "it answers";
  }

  /** Says what went wrong in the last delivery although it was made, or gives empty text. */
  default String warning() {
    return "";
  }

  /** Tells whether a summary may stand for a flood of notifications. A program needs each one. */
  default boolean isReadByPeople() {
    return true;
  }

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
