package org.netverdict.core.playbook;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentStore;
import org.netverdict.core.incident.Parties;
import org.netverdict.core.state.State;

/**
 * Decides what playbooks do, and follows each action to its end. It does no I/O, and is told the
 * time. For one thread.
 */
public final class Responses implements IncidentStore.Listener {
  private static final Duration MESSAGE_LIFE = Duration.ofDays(30);
  private static final Duration BETWEEN_SCANS = Duration.ofHours(1);
  private static final int MOST_LIVE = 20_000;

  /**
   * What a responder has made of an action.
   *
   * @param version the action's when the responder took it up
   * @param trouble why it has not been done, or empty
   * @param hopeless whether trying again is of no use
   */
  public record Report(
      String id, int version, String reference, String trouble, boolean hopeless) {}

  private final Site site;
  private final ResponsePolicy policy;
  private final IncidentStore incidents;
  private final ActionStore actions;
  private final Blocks blocks;
  private final Map<String, List<String>> messagesByCase = new HashMap<>();
  private Consumer<PlaybookRun> runner = PlaybookRun::finish;

  /** Takes what else is known of an address that must not be blocked, such as "this machine". */
  public Responses(
      Site site,
      ResponsePolicy policy,
      Function<Address, Optional<String>> known,
      IncidentStore incidents,
      ActionStore actions,
      State state) {
    this.site = site;
    this.policy = policy;
    this.incidents = incidents;
    this.actions = actions;
    Guards guards =
        new Guards(
            site,
            policy,
            address ->
                incidents.isNat(address) ? Optional.of("a NAT device") : known.apply(address));
    this.blocks = new Blocks(site, policy, guards, incidents, actions, state);
    for (PlannedAction planned : actions.live()) {
      if (planned.action().kind().isMessage()) {
        messagesOf(planned.action().incident()).add(planned.id());
      }
    }
    incidents.listen(this);
  }

  /** Has playbooks taken through their steps by something other than a loop. */
  public void runWith(Consumer<PlaybookRun> other) {
    runner = other;
  }

  /**
   * Runs the playbooks that fit a verdict of an open incident, and tells whether it was too old for
   * any.
   */
  public boolean trigger(List<Playbook> playbooks, Verdict verdict, Instant now) {
    boolean old = Duration.between(verdict.time(), now).abs().compareTo(policy.oldestVerdict()) > 0;
    for (Playbook playbook : playbooks) {
      if (playbook.fits(verdict)) {
        if (old) {
          return true;
        }
        runner.accept(new PlaybookRun(this, verdict, playbook.steps(), now));
      }
    }
    return false;
  }

  /** Makes a person's change to an action, or throws {@link UserError}. */
  public void apply(Change change, Instant now) {
    PlannedAction planned = actions.get(change.id());
    if (planned == null) {
      throw new UserError("there is no action " + Words.quoted(change.id()));
    }
    planned = review(planned, now);
    Action action = planned.action();
    boolean undoing = change.kind() == Change.Kind.UNDO;
    if (action.status() != (undoing ? Action.Status.ACTIVE : Action.Status.PROPOSED)) {
      throw new UserError(
          "the action is "
              + action.status()
              + (action.reason().isEmpty() ? "" : " (" + action.reason() + ")")
              + (undoing
                  ? "; only an active one can be undone"
                  : "; only a proposed one can be approved or rejected"));
    }
    if (change.kind() != Change.Kind.APPROVE) {
      end(
          planned,
          undoing ? Action.Status.UNDONE : Action.Status.REJECTED,
          change.who(),
          change.reason(),
          now);
    } else if (action.kind() == Action.Kind.WAIT) {
      end(planned, Action.Status.DONE, change.who(), change.reason(), now);
      runner.accept(new PlaybookRun(this, requireNonNull(planned.verdict()), planned.rest(), now));
    } else {
      blocks
          .capReached(now)
          .ifPresent(cap -> {
            throw new UserError(cap + ", so the action stays proposed");
          });
      blocks.activate(planned, change.who(), change.reason(), now);
    }
  }

  public void report(Report report, Instant now) {
    PlannedAction planned = actions.get(report.id());
    if (planned == null || !planned.action().pending()) {
      return;
    }
    boolean done = report.trouble().isEmpty();
    boolean current = report.version() == planned.version();
    String reference =
        report.reference().isEmpty() ? planned.action().reference() : report.reference();
    if (current
        && planned.status().isLive()
        && (report.hopeless()
            ? !planned.started()
            : done && planned.action().kind() == Action.Kind.SCAN)) {
      planned =
          planned.moved(
              done ? Action.Status.DONE : Action.Status.FAILED, "", report.trouble(), now, now);
    }
    actions.put(
        planned.reported(
            !(current && (done || report.hopeless())),
            planned.started() || done,
            report.trouble(),
            reference));
  }

  /** Ends the actions whose time is up. */
  public void expire(Instant now) {
    actions.live().stream()
        .filter(planned -> !planned.action().until().isAfter(now))
        .forEach(planned -> review(planned, now));
  }

  /**
   * Also ends those that the configuration, or what is known of their targets, no longer allows.
   */
  public void reviewAll(Instant now) {
    actions.live().forEach(planned -> review(planned, now));
  }

  @Override
  public void closed(Incident incident, @Nullable Change change, Instant now) {
    boolean mistaken = incident.resolution() == Incident.Resolution.FALSE_POSITIVE;
    String reason =
        change == null
            ? "the incident has ended"
            : change.who() + " closed the incident as " + incident.resolution();
    for (PlannedAction planned : actions.of(incident.id())) {
      Action action = planned.action();
      boolean follows =
          (action.kind().blocks() || action.kind() == Action.Kind.WAIT) && action.status().isLive();
      if (follows
          && action.incidents().reversed().stream().noneMatch(other -> holds(other, planned))) {
        boolean active = action.status() == Action.Status.ACTIVE;
        end(
            planned,
            active
                ? Action.Status.UNDONE
                : mistaken ? Action.Status.REJECTED : Action.Status.EXPIRED,
            mistaken && change != null ? change.who() : "",
            reason,
            now);
      }
    }
    if (!incidents.isCaseOpen(incident.caseId())) {
      for (String id :
          Objects.requireNonNullElse(messagesByCase.remove(incident.caseId()), List.<String>of())) {
        PlannedAction message = actions.get(id);
        if (message != null && message.status().isLive()) {
          end(message, Action.Status.DONE, "", reason, now);
        }
      }
    }
  }

  @Override
  public void merged(String fromCase, String intoCase) {
    List<String> moved = messagesByCase.remove(fromCase);
    if (moved != null) {
      messagesByCase.computeIfAbsent(intoCase, _ -> new ArrayList<>()).addAll(moved);
    }
  }

  /** Takes one step, and tells whether the playbook goes on. */
  boolean take(PlaybookStep step, Verdict verdict, List<PlaybookStep> rest, Instant now) {
    if (step.kind().blocks()) {
      blocks.take(step, verdict, now);
      return true;
    }
    boolean waits = step.kind() == Action.Kind.WAIT;
    PlannedAction proposal =
        PlannedAction.of(
            step, verdict, verdict.subject().toString(), List.of(), waits ? rest : List.of(), now);
    if (actions.liveCount() >= MOST_LIVE) {
      blocks.refuse(
          proposal, Words.count(MOST_LIVE, "action") + " are waiting or active already", now);
    } else if (waits) {
      await(proposal, now);
    } else if (step.kind() == Action.Kind.SCAN) {
      scan(proposal, verdict.subject().address(), now);
    } else {
      tell(proposal, verdict, now);
    }
    return !waits;
  }

  /** An approval is for what its verdict named, so other attackers need another. */
  private void await(PlannedAction proposal, Instant now) {
    boolean asked =
        actions.of(proposal.action().incident()).stream()
            .filter(other -> isSameStep(other, proposal))
            .anyMatch(other ->
                other.status() == Action.Status.REJECTED
                    || (other.status().isLive()
                        && attackers(other).containsAll(attackers(proposal))));
    if (!asked && actions.get(proposal.id()) == null) {
      actions.put(
          proposal.moved(Action.Status.PROPOSED, "", "", now, now.plus(proposal.step().length())));
    }
  }

  private List<Address> attackers(PlannedAction wait) {
    return Parties.attackers(requireNonNull(wait.verdict()), site);
  }

  /** A scan gives verdicts of its own, which must not start the next at once. */
  private void scan(PlannedAction proposal, @Nullable Address host, Instant now) {
    PlannedAction before = actions.latestLike(proposal);
    if (host == null || !site.isHome(host)) {
      blocks.refuse(proposal, proposal.action().target() + " is not a home host", now);
    } else if (before == null || before.action().created().plus(BETWEEN_SCANS).isBefore(now)) {
      actions.put(proposal.moved(Action.Status.ACTIVE, "", "", now, now.plus(BETWEEN_SCANS)));
    }
  }

  /** A case has one message for each step, which is sent again only when the case gets worse. */
  private void tell(PlannedAction proposal, Verdict verdict, Instant now) {
    List<String> ids = messagesOf(verdict.incident());
    ids.removeIf(id ->
        Optional.ofNullable(actions.get(id))
            .filter(message -> message.status().isLive())
            .isEmpty());
    PlannedAction told =
        ids.stream()
            .map(id -> requireNonNull(actions.get(id)))
            .filter(message -> isSameStep(message, proposal))
            .max(Comparator.comparing(message -> requireNonNull(message.verdict()).severity()))
            .orElse(null);
    if (told == null && actions.get(proposal.id()) == null) {
      actions.put(proposal.moved(Action.Status.ACTIVE, "", "", now, now.plus(MESSAGE_LIFE)));
      ids.add(proposal.id());
    } else if (told != null
        && verdict.severity().compareTo(requireNonNull(told.verdict()).severity()) > 0) {
      PlannedAction serving =
          told.action().incidents().contains(verdict.incident())
              ? told
              : told.serving(verdict.incident());
      actions.put(
          serving
              .renewedBy(proposal)
              .moved(
                  Action.Status.ACTIVE,
                  "",
                  "the case is now " + verdict.severity(),
                  now,
                  now.plus(MESSAGE_LIFE)));
    }
  }

  private static boolean isSameStep(PlannedAction one, PlannedAction other) {
    return one.step().playbook().equals(other.step().playbook())
        && one.step().kind() == other.step().kind()
        && one.step().responder().equals(other.step().responder())
        && one.step().number() == other.step().number();
  }

  private List<String> messagesOf(String incident) {
    return messagesByCase.computeIfAbsent(incidents.caseOf(incident), _ -> new ArrayList<>());
  }

  private boolean holds(String incident, PlannedAction planned) {
    return incidents.isOpen(incident)
        || (planned.step().outlasts()
            && incidents
                .get(incident)
                .filter(known -> known.resolution() == Incident.Resolution.FALSE_POSITIVE)
                .isEmpty());
  }

  /** Ends a live action that must not go on, and returns it as it then stands. */
  private PlannedAction review(PlannedAction planned, Instant now) {
    Action action = planned.action();
    boolean active = action.status() == Action.Status.ACTIVE;
    if (!action.status().isLive()) {
      return planned;
    }
    if (action.kind() != Action.Kind.WAIT && !policy.allows(action.responder(), action.kind())) {
      String reason =
          "the configuration no longer has such a responder"
              + (active && action.kind().blocks() ? "; lift the block by hand" : "");
      PlannedAction failed = planned.moved(Action.Status.FAILED, "", reason, now, now);
      actions.put(failed.reported(false, failed.started(), "", action.reference()));
    } else if (!action.until().isAfter(now)) {
      actions.put(
          planned.moved(
              Action.Status.EXPIRED,
              "",
              active ? "its time is up" : "nobody approved it",
              now,
              action.until()));
    } else if (action.kind().blocks()) {
      blocks
          .objection(planned)
          .ifPresent(reason ->
              end(planned, active ? Action.Status.UNDONE : Action.Status.REFUSED, "", reason, now));
    }
    return requireNonNull(actions.get(planned.id()));
  }

  private void end(
      PlannedAction planned, Action.Status status, String who, String reason, Instant now) {
    actions.put(planned.moved(status, who, reason, now, now));
  }
}
