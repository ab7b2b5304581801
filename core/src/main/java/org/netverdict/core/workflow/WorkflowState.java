package org.netverdict.core.workflow;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.netverdict.core.Address;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.event.HostCleared;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentStore;
import org.netverdict.core.incident.Label;
import org.netverdict.core.incident.Workflow;
import org.netverdict.core.playbook.ActionStore;
import org.netverdict.core.playbook.ResponsePolicy;
import org.netverdict.core.playbook.Responses;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The incidents, actions and labels of one state folder. One thread changes them and commits the
 * storage; any thread may read what it has {@linkplain #committed committed}.
 */
public final class WorkflowState {
  private static final int MOST_LABELS = 100_000;
  private static final int MOST_REMEMBERED_CHANGES = 10_000;
  private static final Duration LONGEST_APPROVAL = Duration.ofMinutes(10);

  /** The hosts that people have declared clean, until the pipeline has been told. */
  static final class Clearings {
    List<HostCleared> waiting = new ArrayList<>();
  }

  private final ResponsePolicy policy;
  private final IncidentStore incidents;
  private final ActionStore actions;
  private final Responses responses;
  private final Store<String, Label> labels;
  private final Store<String, Boolean> madeChanges;
  private final Clearings clearings;
  private boolean labelsChanged;

  /** Takes what else is known of an address that must not be blocked, such as "this machine". */
  public WorkflowState(
      Site site,
      ResponsePolicy policy,
      Function<Address, Optional<String>> known,
      DurableStorage storage,
      State whole) {
    State state = whole.scope("workflow");
    this.policy = policy;
    this.incidents = new IncidentStore(site, storage, state);
    this.actions = new ActionStore(state);
    this.responses = new Responses(site, policy, known, incidents, actions, state);
    this.labels =
        state.store(
            new StoreSpec<>("labels", 1, String.class, Label.class), MOST_LABELS, (_, _) -> false);
    this.madeChanges =
        state.store(
            new StoreSpec<>("made-changes", 1, String.class, Boolean.class),
            MOST_REMEMBERED_CHANGES,
            (_, _) -> false);
    this.clearings = state.single("clearings", 1, Clearings.class, Clearings::new);
  }

  public IncidentStore incidents() {
    return incidents;
  }

  public ActionStore actions() {
    return actions;
  }

  public Responses responses() {
    return responses;
  }

  /**
   * Makes a change, or throws {@link UserError}. One that comes again after a kill is passed over.
   *
   * @param own whether it was submitted here, rather than to another member of a cluster
   */
  public void apply(Change change, boolean own, Instant now) {
    change.check();
    String fingerprint = Fingerprint.of(change);
    if (madeChanges.get(fingerprint) != null) {
      return;
    }
    if (change.kind() == Change.Kind.APPROVE
        && change.when().plus(LONGEST_APPROVAL).isBefore(now)) {
      throw new UserError(
          "the approval was on its way for too long; approve again if it still holds");
    }
    if (change.kind().isOnAction()) {
      responses.apply(change, now);
    } else {
      Incident incident = incidents.apply(change, now);
      label(incident, change);
      Address host = incident.subject().address();
      // Else the host would stay as it is, and its next attack would give no verdict.
      if (own
          && change.kind().closes()
          && host != null
          && incident.analysis().equals("situation")
          && incidents.isOngoing(incident.id())) {
        clearings.waiting.add(new HostCleared(now, host, Words.printable(change.reason())));
      }
    }
    madeChanges.put(fingerprint, true);
  }

  /** Returns, once, the events that clear the hosts of closed incidents, stamped with this time. */
  public List<HostCleared> takeClearings(Instant time) {
    List<HostCleared> events =
        clearings.waiting.stream()
            .map(each -> new HostCleared(time, each.address(), each.reason()))
            .toList();
    clearings.waiting = new ArrayList<>();
    return events;
  }

  public boolean hasClearings() {
    return !clearings.waiting.isEmpty();
  }

  /** Drops what has been over for longer than it is kept. */
  public void dropOld(Instant now) {
    incidents.dropClosedBefore(now.minus(policy.retention()));
    actions.dropBefore(now.minus(policy.retention()));
  }

  public boolean hasUncommitted() {
    return incidents.hasUncommitted() || actions.hasUncommitted();
  }

  /** Shows readers what has just been committed, and tells whether any label is among it. */
  public boolean committed() {
    incidents.committed();
    actions.committed();
    boolean labelled = labelsChanged;
    labelsChanged = false;
    return labelled;
  }

  /** Returns the labels, in the order of time. For the thread that changes them. */
  public List<Label> labels() {
    List<Label> all = new ArrayList<>();
    labels.forEach((_, label) -> all.add(label));
    all.sort(Comparator.comparing(Label::from).thenComparing(Label::incident));
    return all;
  }

  /** Returns what reads the committed state and hands changes to the given function. */
  public Workflow view(Function<Change, CompletableFuture<Void>> submitter) {
    return new WorkflowView(incidents.view(), actions, submitter);
  }

  private void label(Incident incident, Change change) {
    if (change.kind().closes()) {
      labels.put(
          incident.id(),
          new Label(
              incident.id(),
              change.kind() == Change.Kind.CLOSE_RESOLVED,
              incident.rule(),
              incident.analysis(),
              incident.outcome(),
              incident.subject(),
              incident.attackers(),
              incident.opened(),
              incident.updated(),
              change.who(),
              change.reason()));
      labelsChanged = true;
    } else if (change.kind() == Change.Kind.REOPEN) {
      labels.remove(incident.id());
      labelsChanged = true;
    }
  }
}
