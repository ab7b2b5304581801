package org.netverdict.core.playbook;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.IncidentStore;
import org.netverdict.core.incident.Parties;
import org.netverdict.core.state.State;

/** Proposes, allows and refuses the steps that stop traffic, within the guards and the caps. */
final class Blocks {
  private static final Duration PROPOSAL_LIFE = Duration.ofDays(1);
  private static final Duration HOUR = Duration.ofHours(1);
  private static final int MOST_TARGETS = 32;
  private static final int MOST_INCIDENTS = 1000;
  private static final int MOST_LIVE = 25_000;

  /** When the blocks of the last hour began. */
  static final class Starts {
    List<Instant> times = new ArrayList<>();
  }

  private final Site site;
  private final ResponsePolicy policy;
  private final Guards guards;
  private final IncidentStore incidents;
  private final ActionStore actions;
  private final Starts starts;

  Blocks(
      Site site,
      ResponsePolicy policy,
      Guards guards,
      IncidentStore incidents,
      ActionStore actions,
      State state) {
    this.site = site;
    this.policy = policy;
    this.guards = guards;
    this.incidents = incidents;
    this.actions = actions;
    this.starts = state.single("block-starts", 1, Starts.class, Starts::new);
  }

  void take(PlaybookStep step, Verdict verdict, Instant now) {
    if (step.kind() == Action.Kind.FILTER) {
      filter(step, verdict, now);
      return;
    }
    Address subject = verdict.subject().address();
    List<Address> targets =
        step.argument().equals("attackers")
            ? Parties.attackers(verdict, site)
            : subject == null ? List.of() : List.of(subject);
    if (targets.isEmpty()) {
      refuse(
          PlannedAction.of(step, verdict, step.argument(), List.of(), List.of(), now),
          "the verdict names no single address as its " + step.argument(),
          now);
    }
    for (Address target : targets.stream().distinct().limit(MOST_TARGETS).toList()) {
      PlannedAction proposal =
          PlannedAction.of(step, verdict, target.toString(), List.of(), List.of(), now);
      guards
          .against(step.kind(), target, verdict)
          .ifPresentOrElse(
              reason -> refuse(proposal, reason, now),
              () -> propose(proposal, Optional.empty(), now));
    }
  }

  /** Says why an action may not begin or go on, by what is known now. */
  Optional<String> objection(PlannedAction planned) {
    Action action = planned.action();
    return action.kind() == Action.Kind.FILTER
        ? guards.against(planned.filters())
        : guards.against(action.kind(), Address.parse(action.target()));
  }

  /** Says which cap leaves no room for one more block. */
  Optional<String> capReached(Instant now) {
    starts.times.removeIf(time -> time.plus(HOUR).isBefore(now));
    if (actions.activeBlocks() >= policy.mostActive()) {
      return Optional.of(
          "the cap of "
              + Words.count(policy.mostActive(), "active block")
              + " is reached (workflow.max_active_blocks)");
    }
    return starts.times.size() >= policy.mostPerHour()
        ? Optional.of(
            "the cap of "
                + Words.count(policy.mostPerHour(), "block")
                + " an hour is reached (workflow.max_blocks_per_hour)")
        : Optional.empty();
  }

  void activate(PlannedAction planned, String who, String reason, Instant now) {
    starts.times.add(now);
    actions.put(
        planned.moved(Action.Status.ACTIVE, who, reason, now, now.plus(planned.step().length())));
  }

  /** Records a refusal, once an hour for the same target and reason. */
  void refuse(PlannedAction proposal, String reason, Instant now) {
    PlannedAction refusal = proposal.moved(Action.Status.REFUSED, "", reason, now, now);
    PlannedAction before = actions.latestLike(refusal);
    String incident = proposal.action().incident();
    if (before != null
        && (before.action().incidents().contains(incident)
            || before.action().created().plus(HOUR).isAfter(now))) {
      join(before, incident);
    } else if (actions.get(refusal.id()) == null) {
      actions.put(refusal);
    }
  }

  private void filter(PlaybookStep step, Verdict verdict, Instant now) {
    String victim =
        Parties.isOutboundFlood(verdict)
            ? String.valueOf(verdict.evidence().get("victim"))
            : verdict.subject().toString();
    List<PacketFilter> filters;
    try {
      filters = PacketFilter.of(verdict, Network.parse(victim));
    } catch (IllegalArgumentException e) {
      refuse(
          PlannedAction.of(step, verdict, victim, List.of(), List.of(), now),
          String.valueOf(e.getMessage()),
          now);
      return;
    }
    PlannedAction proposal = PlannedAction.of(step, verdict, victim, filters, List.of(), now);
    guards
        .against(filters)
        .ifPresentOrElse(
            reason -> refuse(proposal, reason, now),
            () -> propose(proposal, Guards.doubt(verdict), now));
  }

  private void propose(PlannedAction proposal, Optional<String> doubt, Instant now) {
    String incident = proposal.action().incident();
    PlannedAction before = actions.latestLike(proposal);
    if (before != null && before.status().isLive()) {
      PlannedAction joined = join(before, incident);
      // A reason on a proposal says why it must wait although its step is automatic.
      if (proposal.step().automatic()
          && doubt.isEmpty()
          && (joined.status() == Action.Status.ACTIVE || joined.action().reason().isEmpty())) {
        strengthen(joined, proposal, now);
      }
      return;
    }
    Action.Transition last = before == null ? null : before.action().history().getLast();
    boolean overruled =
        last != null
            && !last.who().isEmpty()
            && (last.status() == Action.Status.REJECTED || last.status() == Action.Status.UNDONE);
    if (actions.get(proposal.id()) != null
        || (overruled && isSameOpenCase(requireNonNull(before), incident))) {
      return;
    }
    Optional<String> hesitation =
        overruled && requireNonNull(last).when().plus(PROPOSAL_LIFE).isAfter(now)
            ? Optional.of(last.who() + " stopped the same at " + last.when())
            : doubt;
    if (proposal.step().automatic() && hesitation.isEmpty()) {
      capReached(now)
          .ifPresentOrElse(
              reason -> refuse(proposal, reason, now), () -> activate(proposal, "", "", now));
    } else if (actions.liveCount() >= MOST_LIVE) {
      refuse(proposal, Words.count(MOST_LIVE, "action") + " are waiting or active already", now);
    } else {
      actions.put(
          proposal.moved(
              Action.Status.PROPOSED,
              "",
              hesitation.map(why -> "it waits for approval, because " + why).orElse(""),
              now,
              now.plus(PROPOSAL_LIFE)));
    }
  }

  /** An automatic step does at once what was only proposed, and lengthens a shorter block. */
  private void strengthen(PlannedAction standing, PlannedAction proposal, Instant now) {
    if (standing.status() == Action.Status.PROPOSED) {
      if (capReached(now).isEmpty()) {
        activate(standing.renewedBy(proposal), "", "", now);
      }
    } else if (proposal.step().length().compareTo(standing.step().length()) > 0) {
      actions.put(
          standing
              .renewedBy(proposal)
              .moved(
                  Action.Status.ACTIVE, "", "lengthened", now, now.plus(proposal.step().length())));
    }
  }

  private boolean isSameOpenCase(PlannedAction before, String incident) {
    String caseId = incidents.caseOf(incident);
    return before.action().incidents().stream()
        .anyMatch(other -> incidents.isOpen(other) && incidents.caseOf(other).equals(caseId));
  }

  private PlannedAction join(PlannedAction planned, String incident) {
    List<String> served = planned.action().incidents();
    if (served.size() >= MOST_INCIDENTS || served.contains(incident)) {
      return planned;
    }
    PlannedAction joined = planned.serving(incident);
    actions.put(joined);
    return joined;
  }
}
