package org.netverdict.core.workflow;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.CaseStory;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.core.incident.IncidentQuery;
import org.netverdict.core.incident.IncidentView;
import org.netverdict.core.incident.Workflow;
import org.netverdict.core.playbook.ActionStore;

/** Reads the committed incidents and actions. */
record WorkflowView(
    IncidentView view, ActionStore store, Function<Change, CompletableFuture<Void>> submitter)
    implements Workflow {
  @Override
  public long revision() {
    return view.revision() + store.revision();
  }

  @Override
  public Stream<Incident> matching(IncidentQuery query) {
    return view.all().filter(query.filter());
  }

  @Override
  public Optional<IncidentDetail> incident(String id) {
    return view.detail(id, store.listFor(id));
  }

  @Override
  public Optional<CaseStory> story(String caseId) {
    return view.story(caseId);
  }

  @Override
  public List<Action> actions() {
    return store.list();
  }

  @Override
  public CompletableFuture<Void> submit(Change change) {
    return submitter.apply(change);
  }
}
