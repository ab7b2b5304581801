package org.netverdict.core.playbook;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.IncidentStore;
import org.netverdict.core.state.MemoryStorage;
import org.netverdict.core.state.State;

/**
 * Says what playbooks would do, had each verdict come at its own time and nobody approved anything.
 */
public final class DryRun {
  private final List<Playbook> playbooks;
  private final IncidentStore incidents;
  private final ActionStore actions;
  private final Responses responses;
  private Instant now = Instant.MIN;

  public DryRun(Site site, ResponsePolicy policy, List<Playbook> playbooks) {
    State state = State.inMemory();
    this.playbooks = playbooks;
    this.incidents = new IncidentStore(site, new MemoryStorage(), state);
    this.actions = new ActionStore(state);
    this.responses = new Responses(site, policy, _ -> Optional.empty(), incidents, actions, state);
  }

  /** Takes verdicts in their order, quiet ones too. With no playbook this costs nothing. */
  public void accept(Verdict verdict) {
    if (playbooks.isEmpty()) {
      return;
    }
    if (verdict.time().isAfter(now.plusSeconds(60))) {
      now = verdict.time();
      responses.expire(now);
    }
    if (incidents.add(verdict, verdict.time())) {
      responses.trigger(playbooks, verdict, verdict.time());
    }
  }

  /** Returns the actions in the order of time. */
  public List<Action> actions() {
    actions.committed();
    return actions.list().stream()
        .sorted(Comparator.comparing(Action::created).thenComparing(Action::effect))
        .toList();
  }

  /** Returns the status with which an action began: proposed, active or refused. */
  public static Action.Status beginning(Action action) {
    return action.history().stream().anyMatch(each -> each.status() == Action.Status.ACTIVE)
        ? Action.Status.ACTIVE
        : action.history().getFirst().status();
  }

  /** Words what would be done. */
  public static String describe(Action action) {
    String what =
        action.effect() + (action.responder().isEmpty() ? "" : ", with " + action.responder());
    return Words.quoted(action.playbook())
        + switch (beginning(action)) {
          case ACTIVE -> " would " + what;
          case REFUSED -> " would refuse to " + what + ": " + action.history().getFirst().reason();
          default -> " would ask for approval to " + what;
        };
  }
}
