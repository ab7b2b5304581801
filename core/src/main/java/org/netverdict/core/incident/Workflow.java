package org.netverdict.core.incident;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.netverdict.core.UserError;

/**
 * Incidents and actions, as people read and change them. Any thread may call it. What it returns is
 * immutable and has been committed; reading never waits for the judging.
 */
public interface Workflow {
  /** Returns a number that rises whenever an incident or an action has changed. */
  long revision();

  IncidentPage incidents(IncidentQuery query);

  Optional<IncidentDetail> incident(String id);

  Optional<CaseStory> story(String caseId);

  /** Returns every action that is kept, the newest first. */
  List<Action> actions();

  /**
   * Hands a change to the engine. The result completes once the change is committed and can be read
   * here, or fails with a {@link UserError} that says why it cannot be made.
   */
  CompletableFuture<Void> submit(Change change);
}
