package org.netverdict.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import org.netverdict.core.state.State;

/**
 * One input, as its format sees it.
 *
 * @param name the file's path as the user gave it, or the configured input's name
 * @param modified when a file was last written, or the present for a stream; missing years are
 *     worked out from it
 * @param live whether the input has no end, so that each chunk's own time stands for the present
 * @param state the files of one command share it; each configured input has its own
 */
public record Source(
    String name,
    Instant modified,
    boolean live,
    ReadOptions options,
    State state,
    Reading reading) {
  /** Reports a damaged line of text. */
  public void rejectLine(long line, String reason, String text) {
    reading.reject(new Rejection(name + ":" + line, reason, text.getBytes(UTF_8)));
  }

  /** Reports a damaged binary record. */
  public void rejectAt(long offset, String reason, byte[] content) {
    reading.reject(new Rejection(name + ": offset " + offset, reason, content));
  }
}
