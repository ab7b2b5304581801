package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One home host's present state, and the end of the journal from which it can be made again. */
final class TrackedHost {
  HostState state = new HostState();

  /** The state before the journal's first page, if that is not blank. */
  @Nullable HostState base;

  /** The entries since the last closed page. Closed ones are numbered up to {@code nextPage}. */
  List<HostEntry> open = new ArrayList<>(2);

  /** A bit for each entry of the latest minute, which spares most searches for an alike one. */
  private long[] marks = new long[4];

  private long markedMinute;

  long firstPage;
  long nextPage;

  /** The time of the latest entry or review that the state has taken in. */
  Instant latest = Instant.MIN;

  /** Entries that came out of order and wait for a replay, and the time from which one is due. */
  List<HostEntry> late = new ArrayList<>(0);

  @Nullable Instant replayFrom;
  long longReplayAt = HostState.NEVER;

  /** How many seconds behind the pipeline's time the host's latest alert came. */
  long lag;

  boolean queued;
  boolean answersLookups;
  long chartedMinute = HostState.NEVER;

  /** Marks the entry, and tells whether an alike one may have been marked in its minute. */
  boolean mayHoldLike(HostEntry entry) {
    if (entry.minute() != markedMinute || open.isEmpty()) {
      markedMinute = entry.minute();
      Arrays.fill(marks, 0);
    }
    int hash = (int) entry.signature + Objects.hashCode(entry.peer);
    int word = hash >> 6 & (marks.length - 1);
    boolean marked = (marks[word] & 1L << hash) != 0;
    marks[word] |= 1L << hash;
    return marked;
  }

  void replayFrom(Instant time) {
    replayFrom = replayFrom == null || time.isBefore(replayFrom) ? time : replayFrom;
  }

  void advanceTo(Instant time) {
    latest = time.isAfter(latest) ? time : latest;
  }
}
