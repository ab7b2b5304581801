package org.netverdict.routes.service;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.routes.merge.LiveMerge;

/** Moves time on while the inputs are quiet, so that no verdict waits for a next event. */
final class IdleClock {
  /** How long a second stays open when the inputs follow the wall clock, and a little more. */
  private static final Duration ONE_SECOND = Duration.ofMillis(1050);

  private final LiveMerge merge;
  private final Judging judging;
  private final Duration patience;
  private long second = Long.MIN_VALUE;

  // The state that a restart finds may hold an open second.
  private @Nullable Instant unjudgedSince = Instant.now();

  IdleClock(LiveMerge merge, Judging judging, Duration mergeWait) {
    this.merge = merge;
    this.judging = judging;
    this.patience = ONE_SECOND.plus(mergeWait);
  }

  /** Notes that events have just been handed over. */
  void accepted(Instant now) {
    long reached = reached();
    if (unjudgedSince == null || reached != second) {
      unjudgedSince = now;
    }
    second = reached;
  }

  /** Returns a tick if one would move time on. */
  Optional<Event> tick(Instant now) {
    Optional<Instant> time = merge.tick(now).filter(tick -> tick.getEpochSecond() > reached());
    if (time.isPresent()) {
      unjudgedSince = null;
    }
    return time.map(Tick::new);
  }

  /** Tells, once, that events have waited for a second's end that is not coming. */
  boolean shouldSettle(Instant now) {
    boolean overdue =
        unjudgedSince != null && merge.isDrained() && now.isAfter(unjudgedSince.plus(patience));
    if (overdue) {
      unjudgedSince = null;
    }
    return overdue;
  }

  private long reached() {
    return judging.time().map(Instant::getEpochSecond).orElse(Long.MIN_VALUE);
  }
}
