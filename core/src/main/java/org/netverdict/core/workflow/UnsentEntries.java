package org.netverdict.core.workflow;

import java.util.UUID;
import org.netverdict.core.incident.Change;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.state.Backlog;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.Spool;
import org.netverdict.core.state.State;

/** What a member has for its cluster's log. It is sent once it has been committed. */
public final class UnsentEntries {
  static final class Identity {
    String member = UUID.randomUUID().toString();
  }

  private final Spool<SharedLog.Entry> spool;
  private final Backlog<SharedLog.Entry> backlog;
  private final String member;

  public UnsentEntries(DurableStorage storage, State state) {
    spool = new Spool<>("workflow/unsent", 1, SharedLog.Entry.class, storage, state);
    backlog = spool.reader("log");
    member = state.single("workflow/identity", 1, Identity.class, Identity::new).member;
  }

  /** Tells whether the entry comes from this state folder. */
  public boolean isOwn(SharedLog.Entry entry) {
    return entry.member().equals(member);
  }

  public void add(Change change) {
    spool.add(new SharedLog.Entry(member, null, change, null, null, null));
  }

  public void add(PlannedAction action) {
    spool.add(new SharedLog.Entry(member, null, null, null, action, null));
  }

  public void add(SharedLog.Sample sample) {
    spool.add(new SharedLog.Entry(member, null, null, null, null, sample));
  }

  /** Says what became of a change to an action: why it was not made, or empty text. */
  public void answer(Change change, String failure) {
    spool.add(new SharedLog.Entry(member, null, change, failure, null, null));
  }

  public Backlog<SharedLog.Entry> backlog() {
    return backlog;
  }

  public boolean hasUncommitted() {
    return spool.hasUncommitted();
  }

  public void committed() {
    spool.committed();
    spool.removeUsedItems();
  }
}
