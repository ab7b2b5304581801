package org.netverdict.routes.input;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.netverdict.core.UserError;

/**
 * Paces the listings of a folder, so that a large one takes no more than a twentieth of the time.
 */
final class ListingSchedule {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
  private static final int PAUSE_PER_WORK = 20;

  /** One look at the files. */
  interface FolderListing {
    void run() throws IOException;
  }

  private long due = System.nanoTime();

  void hurry() {
    due = System.nanoTime();
  }

  /** Runs the listing if it is due. Its failure is the input's trouble until one succeeds. */
  void runIfDue(Path place, InputAccount account, FolderListing listing) {
    long start = System.nanoTime();
    if (start - due < 0) {
      return;
    }
    try {
      listing.run();
      account.trouble("");
    } catch (IOException e) {
      account.trouble("cannot read " + place + ": " + UserError.reason(e));
    }
    long end = System.nanoTime();
    long pause = Math.min(LONGEST_PAUSE.toNanos(), (end - start) * PAUSE_PER_WORK);
    due = end + Math.max(SHORTEST_PAUSE.toNanos(), pause);
  }
}
