package org.netverdict.core.incident;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.netverdict.core.UserError;

/**
 * Incidents and actions, as people read and change them. Any thread may call it. What it returns is
 * immutable and has been committed; reading never waits for the judging.
 */
public interface Workflow {
  /** Returns a number that rises whenever an incident or an action has changed. */
  long revision();

  /** Returns all that the query finds, in no order and on no page. */
  Stream<Incident> matching(IncidentQuery query);

  default IncidentPage incidents(IncidentQuery query) {
    return query.page(matching(query));
  }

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
