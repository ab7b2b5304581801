package org.netverdict.routes.service;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.UserError;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.routes.delivery.Outbox;
import org.netverdict.routes.merge.Input;
import org.netverdict.routes.merge.LiveMerge;
import org.netverdict.routes.workflow.WorkflowEngine;

/**
 * Commits pipeline state, decoder state, offsets, waiting events and new verdicts as one, and says
 * when that is due: soon if a verdict or a peer is waiting for it, else seldom.
 */
final class Checkpoints {
  private static final Duration BRIEF = Duration.ofMillis(20);
  private static final Duration LONGEST_URGENT_PAUSE = Duration.ofMillis(300);
  private static final Duration LONGEST_BACKLOG_PAUSE = Duration.ofSeconds(5);
  private static final Duration SHORTEST_ROUTINE_PAUSE = Duration.ofSeconds(2);
  private static final Duration LONGEST_ROUTINE_PAUSE = Duration.ofMinutes(1);

  /** How many times a checkpoint's own length to leave for other work, by how pressing it is. */
  private static final int URGENT_PAUSE = 4;

  private static final int BACKLOG_PAUSE = 10;
  private static final int ROUTINE_PAUSE = 30;

  private final Parts parts;
  private final List<Input> inputs;
  private final LiveMerge merge;
  private final Outbox outbox;
  private final WorkflowEngine workflow;
  private final List<DeadLetter> letters = new ArrayList<>();
  private boolean written;
  private boolean changed;
  private long lastEnd = System.nanoTime();
  private long lastNanos;
  private long count;

  Checkpoints(
      Parts parts, List<Input> inputs, LiveMerge merge, Outbox outbox, WorkflowEngine workflow) {
    this.workflow = workflow;
    this.parts = parts;
    this.inputs = inputs;
    this.merge = merge;
    this.outbox = outbox;
  }

  void noteChange() {
    changed = true;
  }

  /** Keeps a letter with the next checkpoint. */
  void keep(DeadLetter letter) {
    letters.add(letter);
  }

  boolean isDue(boolean inBacklog) {
    boolean awaited = workflow.isAwaited();
    for (Input input : inputs) {
      if (input.account().hasManyLetters()) {
        return true;
      }
      awaited |= input.transport().awaitsCheckpoint();
    }
    long pause;
    if (awaited) {
      pause = lastNanos < BRIEF.toNanos() ? 0 : lastNanos;
    } else if (outbox.hasUncommittedVerdicts() || workflow.hasUncommitted()) {
      pause =
          inBacklog
              ? Math.clamp(
                  BACKLOG_PAUSE * lastNanos,
                  LONGEST_URGENT_PAUSE.toNanos(),
                  Math.max(LONGEST_BACKLOG_PAUSE.toNanos(), lastNanos))
              : Math.min(
                  URGENT_PAUSE * lastNanos, Math.max(lastNanos, LONGEST_URGENT_PAUSE.toNanos()));
    } else if (parts.events().awaitsCheckpoint()) {
      pause =
          Math.min(URGENT_PAUSE * lastNanos, Math.max(lastNanos, SHORTEST_ROUTINE_PAUSE.toNanos()));
    } else if (changed || outbox.hasChanges()) {
      pause =
          Math.min(
              LONGEST_ROUTINE_PAUSE.toNanos(),
              Math.max(SHORTEST_ROUTINE_PAUSE.toNanos(), ROUTINE_PAUSE * lastNanos));
    } else {
      pause = LONGEST_ROUTINE_PAUSE.toNanos();
    }
    return System.nanoTime() - lastEnd >= pause;
  }

  /**
   * Makes a checkpoint, then acknowledges and releases what it holds.
   *
   * @throws UserError if the disk refuses; nothing may then be read before a call has succeeded
   */
  void make(boolean last) {
    long start = System.nanoTime();
    keepLetters();
    if (!written) {
      parts.events().flush(last || merge.isDrained());
      workflow.flush();
      merge.save(last);
      outbox.removeDelivered();
      if (last) {
        parts.state().save();
      } else {
        parts.state().checkpoint();
      }
      written = true;
    }
    parts.storage().commit();
    written = false;
    changed = false;
    outbox.committed();
    workflow.committed();
    parts.events().committed();
    inputs.forEach(input -> input.transport().checkpointed());
    count++;
    lastEnd = System.nanoTime();
    lastNanos = lastEnd - start;
  }

  long count() {
    return count;
  }

  Duration lastLength() {
    return Duration.ofNanos(lastNanos);
  }

  /** Letters go first: after a crash in between, one is kept twice and never not at all. */
  private void keepLetters() {
    inputs.forEach(input -> letters.addAll(input.account().takeLetters()));
    try {
      if (!letters.isEmpty()) {
        parts.deadLetters().keep(letters);
        letters.clear();
      }
    } catch (IOException e) {
      throw UserError.cannot("save dead letters", e);
    }
  }
}
