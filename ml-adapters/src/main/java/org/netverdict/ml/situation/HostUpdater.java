package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.HostSituation;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Thresholds;

/** Moves a host's state by its alerts and by what rules decide, under one version of the rules. */
final class HostUpdater {
  static final String ESCALATION = "escalation_expected";

  private final AlertInterpreter interpreter;
  private final HostFindings findings;
  private final SituationModel model;
  private final HostJournal journal;
  private final ScannedHosts scanned;
  private final Consumer<Note> siteWide;
  private final double stagedSeconds;
  private final double attackedSeconds;

  HostUpdater(
      AlertInterpreter interpreter,
      HostFindings findings,
      SituationModel model,
      HostJournal journal,
      ScannedHosts scanned,
      Consumer<Note> siteWide,
      Thresholds thresholds) {
    this.interpreter = interpreter;
    this.findings = findings;
    this.model = model;
    this.journal = journal;
    this.scanned = scanned;
    this.siteWide = siteWide;
    this.stagedSeconds = thresholds.of("situation.staged_seconds");
    this.attackedSeconds = thresholds.of("situation.attacked_hours") * AlertInterpreter.HOUR;
  }

  /** Takes in an entry again, or a late one for the first time. */
  void retake(Address host, TrackedHost tracked, HostEntry entry, boolean isNew, Step step) {
    Signature signature = journal.signature(entry.signature);
    if (entry.clearedFor != null) {
      clear(host, tracked, entry);
    } else if (signature != null) {
      take(new AlertEnd(host, entry, interpreter.kindOf(signature, step)), tracked, isNew, step);
    }
  }

  void clear(Address host, TrackedHost tracked, HostEntry entry) {
    HostState blank = new HostState();
    blank.standing = tracked.state.standing;
    blank.clearedFor = requireNonNull(entry.clearedFor);
    blank.changed(entry.time);
    tracked.state = blank;
    journal.append(host, tracked, entry);
  }

  /** Takes in alerts that are no older than the host's state, and returns what they meant. */
  Interpretation take(AlertEnd end, TrackedHost tracked, boolean isNew, Step step) {
    HostState state = tracked.state;
    HostEntry entry = end.entry();
    boolean periodic =
        !end.kind().noise()
            && state.streams.count(
                end.triple(),
                Math.floorDiv(entry.second(), AlertInterpreter.HOUR),
                entry.count,
                stream -> interpreter.isPeriodic(stream, step));
    Interpretation meaning = interpreter.meaningOf(end, state, periodic, scanned.any(), step);
    boolean news = state.shownAt == HostState.NEVER;
    if (meaning.role() != null) {
      news |= remember(end, meaning, state, isNew);
    }
    if (meaning.setAside()) {
      if (state.setAside == 0) {
        state.periodicAlert = end.kind().signature().title();
        news = true;
      }
      state.setAside += entry.count;
    } else if (meaning.symbol() != Symbol.NOTHING) {
      news |= observe(end, meaning, state) || findings.showsAll();
    } else if (!meaning.sign().isEmpty()) {
      news |= suspect(end, meaning, state) || findings.showsAll();
    }
    if (news) {
      state.changed(entry.time);
    }
    journal.append(end.host(), tracked, entry);
    return meaning;
  }

  private boolean observe(AlertEnd end, Interpretation meaning, HostState state) {
    HostEntry entry = end.entry();
    state.filter.advance(model, entry.minute());
    boolean news = state.filter.add(model, meaning, entry.count);
    state.causes.add(end, meaning);
    if (meaning.symbol().ceiling == Stage.ATTACKED) {
      news |= state.contacts.noteAttempt(entry, attackedSeconds);
    }
    if (meaning.symbol().ceiling == Stage.COMPROMISED) {
      Compromise compromise = state.compromise;
      compromise.seenAt = Math.max(compromise.seenAt, entry.second());
      if (meaning.symbol() == Symbol.BREACH && compromise.addFamily(end.kind().family())) {
        compromise.news = end.asCause(meaning, meaning.symbol().toString());
        siteWide.accept(new Outbreaks.Infection(entry.time, end.kind().family(), end.host()));
        state.newSign = true;
      }
      state.newSign |= compromise.newControllers > 0 && news;
    }
    return news || state.newSign;
  }

  private boolean suspect(AlertEnd end, Interpretation meaning, HostState state) {
    HostEntry entry = end.entry();
    SignatureKind kind = end.kind();
    state.signs.forgetBefore(entry.second() - interpreter.memorySeconds());
    HostSituation.Cause cause = end.asCause(meaning, meaning.sign());
    double most = kind.weight() == 0 ? 0 : kind.most() * meaning.weight() / kind.weight();
    state.newSign |= state.signs.add(cause, kind.hash(), most);
    if (meaning.corroboration() > 0) {
      Interpretation extra = Interpretation.of(Symbol.NOTHING, meaning.corroboration());
      state.newSign |= state.signs.add(end.asCause(extra, InfectionSigns.CORROBORATION), 0, 0);
    }
    Address peer = entry.peer;
    if (peer != null && !entry.peerHome) {
      (end.isTraffic() ? state.contacts.oddInTraffic : state.contacts.oddInAlerts)
          .add(peer, entry.second(), entry.second());
    }
    return state.newSign;
  }

  /** Notes the peer in its role, and tells whether rules may care. */
  private boolean remember(AlertEnd end, Interpretation meaning, HostState state, boolean isNew) {
    Contacts.Role role = requireNonNull(meaning.role());
    HostEntry entry = end.entry();
    Address peer = entry.peer;
    if (role == Contacts.Role.CONTROLLER) {
      if (peer != null && state.compromise.controllers.add(peer, entry.second(), HostState.NEVER)) {
        state.compromise.newControllers++;
        if (meaning.symbol().ceiling == Stage.COMPROMISED && state.compromise.newFamily.isEmpty()) {
          state.compromise.news = end.asCause(meaning, meaning.symbol().toString());
        }
        state.newSign = true;
      }
      return state.newSign;
    }
    boolean news =
        role == Contacts.Role.ATTACKER
            && !state.staged
            && state.contacts.wasProbedBy(entry, stagedSeconds, interpreter.memorySeconds());
    state.staged |= news;
    boolean newPeer = state.contacts.note(entry, role, interpreter.memorySeconds());
    if (!newPeer || peer == null || role == Contacts.Role.PARTNER) {
      return news;
    }
    if (role == Contacts.Role.VICTIM || role == Contacts.Role.SCANNED) {
      state.newPeer |=
          entry.peerHome
              && state.standing == Standing.COMPROMISED
              && state.countInward(entry.second()) <= RecentAddresses.CAPACITY;
      return state.newPeer;
    }
    if (isNew) {
      siteWide.accept(new HostileContact(entry.time, peer, end.host(), end.kind().signature()));
    }
    // An attacker that was itself scanned may be a NAT device.
    state.newPeer |= role == Contacts.Role.ATTACKER && scanned.has(peer);
    return news || state.newPeer;
  }

  /** Measures a host that has news, or returns null if no rule could make anything of it. */
  @Nullable HostSituation finding(Address host, TrackedHost tracked, boolean review, Step step) {
    HostState state = tracked.state;
    state.waiting = false;
    state.signs.forgetBefore(state.changedAt.getEpochSecond() - interpreter.memorySeconds());
    if (state.changedAt.getEpochSecond() - state.attackedAt >= attackedSeconds
        && state.standing == Standing.SUSPECTED) {
      state.attackAnnounced = false;
      state.warned = false;
      state.staged &= state.changedAt.getEpochSecond() == state.contacts.attackedAt;
      state.attackedMinutes = 0;
      state.contacts.attackerMinutes = Math.min(state.contacts.attackerMinutes, 1);
      state.shown = new double[0];
    }
    return findings.of(host, tracked, review, step);
  }

  /** Takes what rules decided on a finding, and tells whether any of it is worth a verdict. */
  boolean settle(HostSituation finding, HostState state, List<Decision> decisions, Step step) {
    boolean news = false;
    boolean judged = false;
    for (Decision decision : decisions) {
      if (!(judged && decision.isJudgement())) {
        state.warned |= decision.outcome().equals(ESCALATION);
        judged |= decision.isJudgement();
        news |= !decision.isJudgement() || stand(finding, state, decision, step);
        state.attackAnnounced |= decision.outcome().equals(Standing.ATTACKED.toString());
      }
    }
    return news;
  }

  private boolean stand(HostSituation finding, HostState state, Decision decision, Step step) {
    Standing standing = Standing.named(decision.outcome()).orElse(state.standing);
    long second = finding.time().getEpochSecond();
    boolean changed = standing != state.standing;
    boolean worse = decision.level().compareTo(state.severity) > 0;
    if (changed) {
      if (standing.reaches(state.standing)) {
        state.probedAt = standing == Standing.SUSPECTED ? state.probedAt : second;
        state.attackedAt =
            standing == Standing.ATTACKED || standing == Standing.COMPROMISED
                ? second
                : state.attackedAt;
      } else {
        state.shown = new double[0];
        state.staged = false;
        state.attackedMinutes = 0;
        state.contacts.attackerMinutes = 0;
        state.warned = false;
        state.attackAnnounced = false;
        state.causes.forgetAbove(standing.stage);
      }
      HostFindings.restartWeight(state, finding);
      state.standing = standing;
    }
    state.severity = changed || worse ? decision.level() : state.severity;
    if (standing.reaches(Standing.SUSPECTED) && (changed || worse || decision.isAgain())) {
      state.compromise.reported(second);
    }
    state.reviewAt = nextReview(finding, state, step);
    return changed || worse || decision.isAgain();
  }

  private static long nextReview(HostSituation finding, HostState state, Step step) {
    if (state.standing == Standing.GOOD || state.standing == Standing.COMPROMISED) {
      return HostState.NO_REVIEW;
    }
    long now = finding.time().getEpochSecond();
    long since =
        switch (state.standing) {
          case SUSPECTED -> HostFindings.suspectedAt(state, finding.signs());
          case ATTACKED -> state.attackedAt;
          default -> state.probedAt;
        };
    double hold = step.rules().thresholds().of(finding, "situation." + state.standing + "_hours");
    long left = since + (long) Math.ceil(hold * AlertInterpreter.HOUR) - now;
    // A site's own rule may hold a state for longer, or end it sooner.
    return now + (left > 0 ? Math.min(left, HostFindings.REFRESH) : AlertInterpreter.HOUR);
  }
}
