package org.netverdict.core.playbook;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Verdict;
import org.netverdict.core.incident.Action;

/**
 * An action, with all that is needed to carry it out.
 *
 * @param filters of a flood; else empty
 * @param verdict the one that a message tells of, or that the rest of a playbook waits on
 * @param rest the steps after a wait, as they were when it began
 * @param version rises each time that the responder has something new to do
 * @param started whether the responder has carried out its beginning
 */
public record PlannedAction(
    Action action,
    PlaybookStep step,
    List<PacketFilter> filters,
    @Nullable Verdict verdict,
    List<PlaybookStep> rest,
    int version,
    boolean started) {

  /** Makes a proposal. */
  static PlannedAction of(
      PlaybookStep step,
      Verdict verdict,
      String target,
      List<PacketFilter> filters,
      List<PlaybookStep> rest,
      Instant now) {
    String id =
        Fingerprint.of(verdict.id(), step.playbook(), step.number(), target).substring(0, 16);
    return new PlannedAction(
        new Action(
            id,
            List.of(verdict.incident()),
            step.playbook(),
            step.kind(),
            target,
            Effects.of(step, target, verdict, filters),
            step.responder(),
            Action.Status.PROPOSED,
            "",
            now,
            now,
            false,
            "",
            "",
            List.of()),
        step,
        filters,
        step.kind().blocks() ? null : verdict,
        rest,
        0,
        false);
  }

  /** Returns the addresses that blocks hit, each once, one a line. */
  public static String lines(List<PlannedAction> blocks) {
    return blocks.stream()
        .map(block -> Address.parse(block.action().target()))
        .distinct()
        .sorted()
        .map(address -> address + "\n")
        .collect(Collectors.joining());
  }

  public String id() {
    return action.id();
  }

  public Action.Status status() {
    return action.status();
  }

  /** Tells whether the responder should be stopping its traffic at this time. */
  public boolean isInForce(Instant now) {
    return status() == Action.Status.ACTIVE
        && action.kind().blocks()
        && action.until().isAfter(now);
  }

  /** Gives it a new status. The responder has work to do if it becomes active or ceases to be. */
  PlannedAction moved(Action.Status status, String who, String reason, Instant now, Instant until) {
    boolean work =
        !action.responder().isEmpty()
            && (status == Action.Status.ACTIVE || status() == Action.Status.ACTIVE);
    List<Action.Transition> history = new ArrayList<>(action.history());
    history.add(new Action.Transition(status, who, now, reason));
    // The beginning says who allowed it, and the end what became of it.
    history
        .subList(
            Math.min(2, history.size()), Math.max(Math.min(2, history.size()), history.size() - 18))
        .clear();
    Action a = action;
    return with(
        new Action(
            a.id(),
            a.incidents(),
            a.playbook(),
            a.kind(),
            a.target(),
            a.effect(),
            a.responder(),
            status,
            reason,
            a.created(),
            until,
            work || a.pending(),
            a.trouble(),
            a.reference(),
            List.copyOf(history)),
        work ? version + 1 : version,
        started);
  }

  /** Has it serve one more incident. */
  PlannedAction serving(String incident) {
    Action a = action;
    List<String> incidents = Stream.concat(a.incidents().stream(), Stream.of(incident)).toList();
    return with(
        new Action(
            a.id(),
            incidents,
            a.playbook(),
            a.kind(),
            a.target(),
            a.effect(),
            a.responder(),
            a.status(),
            a.reason(),
            a.created(),
            a.until(),
            a.pending(),
            a.trouble(),
            a.reference(),
            a.history()),
        version,
        started);
  }

  /** Takes over the step, verdict and effect of a later proposal. */
  PlannedAction renewedBy(PlannedAction later) {
    Action a = action;
    return new PlannedAction(
        new Action(
            a.id(),
            a.incidents(),
            later.step.playbook(),
            a.kind(),
            a.target(),
            later.action.effect(),
            a.responder(),
            a.status(),
            a.reason(),
            a.created(),
            a.until(),
            a.pending(),
            a.trouble(),
            a.reference(),
            a.history()),
        later.step,
        filters,
        later.verdict,
        rest,
        version,
        started);
  }

  /** Notes what the responder has done. */
  PlannedAction reported(boolean pending, boolean begun, String trouble, String reference) {
    Action a = action;
    return with(
        new Action(
            a.id(),
            a.incidents(),
            a.playbook(),
            a.kind(),
            a.target(),
            a.effect(),
            a.responder(),
            a.status(),
            a.reason(),
            a.created(),
            a.until(),
            pending,
            trouble,
            reference,
            a.history()),
        version,
        begun);
  }

  private PlannedAction with(Action changed, int newVersion, boolean begun) {
    boolean over = !changed.status().isLive() && !changed.pending();
    return new PlannedAction(
        changed, step, filters, over ? null : verdict, over ? List.of() : rest, newVersion, begun);
  }
}
