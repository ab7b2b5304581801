package org.netverdict.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import org.netverdict.core.Words;

/** Standard output and standard error, with a progress line that messages do not garble. */
public final class Terminal {
  private static final int BAR_WIDTH = 30;
  private static final Duration REDRAW = Duration.ofMillis(200);

  private final OutputStream bytes;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean interactive;
  private long lastDrawn = System.nanoTime();
  private boolean barShown;

  public Terminal(OutputStream out, OutputStream err, boolean interactive) {
    this.bytes = out;
    this.out = new PrintWriter(out, true, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
    this.interactive = interactive;
  }

  static Terminal system() {
    // Java cannot tell whether standard error is a terminal; the launcher can.
    return new Terminal(
        new FileOutputStream(FileDescriptor.out),
        System.err,
        Boolean.getBoolean("netverdict.terminal"));
  }

  public PrintWriter out() {
    return out;
  }

  public PrintWriter err() {
    return err;
  }

  /** Returns standard output for bulk data. Unlike {@link #out}, it reports a failed write. */
  public OutputStream bytes() {
    return bytes;
  }

  /**
   * Prints a message of one or more lines. A line that starts with {@code FILE:LINE} is left as it
   * is.
   */
  public synchronized void error(String message) {
    clearProgress();
    message
        .lines()
        .map(Words::printable)
        .forEach(line ->
            err.println(line.matches("(\\s|\\S+:\\d+: ).*") ? line : "netverdict: " + line));
  }

  /** Redraws the progress line if it is due. The share is NaN where the end is not known. */
  public synchronized void progress(DoubleSupplier share, long records) {
    if (!interactive || System.nanoTime() - lastDrawn < REDRAW.toNanos()) {
      return;
    }
    double done = share.getAsDouble();
    int filled = (int) (done * BAR_WIDTH);
    String bar =
        Double.isNaN(done)
            ? ""
            : "["
                + "#".repeat(filled)
                + "-".repeat(BAR_WIDTH - filled)
                + "] "
                + (int) (done * 100)
                + "%  ";
    err.print("\r" + bar + Words.count(records, "event") + "\033[K");
    err.flush();
    lastDrawn = System.nanoTime();
    barShown = true;
  }

  public synchronized void clearProgress() {
    if (barShown) {
      err.print("\r\033[K");
      err.flush();
      barShown = false;
    }
  }
}
