package org.netverdict.core.workflow;

import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Verdict;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.RawEvent;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.state.Backlog;

/**
 * The one order in which all members of a cluster see verdicts and changes. Each applies the whole
 * log to its own state, so all have the same incidents.
 */
public interface SharedLog extends AutoCloseable {
  /**
   * One message of the log: a verdict, a change, the answer to one, an action or a sample.
   *
   * @param member who sent it; empty for a verdict
   * @param action as the member that runs the playbooks has it now
   * @param failure why that member did not make the change, or empty; null in the change itself
   */
  record Entry(
      String member,
      @Nullable Verdict verdict,
      @Nullable Change change,
      @Nullable String failure,
      @Nullable PlannedAction action,
      @Nullable Sample sample) {}

  /** The raw events that one member has for an incident. */
  record Sample(String incident, List<RawEvent> events) {}

  /** Starts to read from a place, and to send what the backlog holds. Neither ever waits. */
  void start(long place, Backlog<Entry> unsent);

  /** Returns the entries that have come since the last call, by their places. */
  NavigableMap<Long, Entry> take();

  /** Says that the backlog has grown. */
  void wake();

  @Override
  void close();
}
