package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostCleared;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostSituation;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Follows each home host from good to compromised. An alert that comes in order moves the host's
 * state at once; one that comes late has the host's {@link HostJournal} replayed.
 */
final class SituationAnalysis implements Analysis {
  private static final int CAPACITY = 100_000;
  private static final int DNS_PORT = 53;

  /** Replays that reopen many pages for few late alerts are made this far apart. */
  private static final long LONG_REPLAY_SECONDS = 10;

  /** The hosts with news in the open step. */
  static final class Waiting {
    List<Address> hosts = new ArrayList<>();
  }

  /** What depends on the rules in force. */
  private record Tools(
      RuleSet rules, AlertInterpreter interpreter, HostUpdater updater, Valuation valuation) {}

  private final Site site;
  private final Supplier<SituationType.Loaded> loaded;
  private final SituationType.Listener listener;
  private final SiteLink link;
  private final Store<Address, TrackedHost> hosts;
  private final Agenda<Address> reviews;
  private final Agenda<Address> replays;
  private final Waiting waiting;
  private final HostJournal journal;
  private final HomeNetworks home;
  private final AlikeHosts alike;
  private final ScannedHosts scanned;
  private final SituationChart chart;

  /** The findings of this step on which the rules' word is awaited. */
  private final IdentityHashMap<Fact, List<Decision>> awaited = new IdentityHashMap<>();

  private boolean needsStep;
  private @Nullable Tools tools;

  SituationAnalysis(
      Site site,
      State state,
      Supplier<SituationType.Loaded> loaded,
      SituationType.Listener listener,
      SiteLink link) {
    this.site = site;
    this.loaded = loaded;
    this.listener = listener;
    this.link = link;
    this.hosts =
        state.store(
            new StoreSpec<>("hosts", 2, Address.class, TrackedHost.class),
            CAPACITY,
            (_, tracked) -> tracked.state.standing.reaches(Standing.ATTACKED));
    this.reviews = new Agenda<>(state, "reviews", Address.class, 2 * CAPACITY);
    this.replays = new Agenda<>(state, "replays", Address.class, 2 * CAPACITY);
    this.waiting = state.single("waiting", 1, Waiting.class, Waiting::new);
    this.journal = new HostJournal(state);
    this.home = new HomeNetworks(site, state, link.seesAll());
    this.alike = new AlikeHosts(state);
    this.scanned = new ScannedHosts(site, state);
    this.chart = new SituationChart(site, state, hosts, link);
  }

  @Override
  public void observe(Event event, Step step) {
    switch (event) {
      case IdsAlert alert -> route(alert, step);
      case HostScan scan -> scanned(scan, step);
      case HostCleared cleared -> clear(cleared, step);
      default -> {}
    }
  }

  @Override
  public void hear(Verdict verdict, Step step) {
    IdsAlert alert = TrafficVerdicts.asAlert(verdict);
    Address host = alert == null ? null : alert.source();
    if (alert != null && host != null && home.isHome(host) && link.owns(host)) {
      see(alert, host, true, step);
      needsStep |= !waiting.hosts.isEmpty();
    }
  }

  private void route(IdsAlert alert, Step step) {
    Address to = alert.destination();
    Address from = alert.source();
    boolean toHome = to != null && site.isHome(to);
    boolean fromHome = from != null && site.isHome(from);
    if (toHome || fromHome) {
      home.countKnown();
    } else {
      home.countStranger();
    }
    if (!toHome && !fromHome && home.assumes()) {
      home.vote(alert, tools(step).interpreter().kindOf(alert.signature(), step));
      toHome = to != null && home.isHome(to);
      fromHome = from != null && home.isHome(from);
    }
    if (to != null && toHome && link.owns(to)) {
      see(alert, to, false, step);
    }
    if (from != null && fromHome && !from.equals(to) && link.owns(from)) {
      see(alert, from, true, step);
    }
  }

  private void see(IdsAlert alert, Address host, boolean sent, Step step) {
    Address peer = sent ? alert.destination() : alert.source();
    if (step.rules()
        .excepts(SituationModel.ANALYSIS, alert.time(), host, peer, alert.signature())) {
      return;
    }
    Tools with = tools(step);
    closeMinute(step, false);
    SignatureKind kind = with.interpreter().kindOf(alert.signature(), step);
    HostEntry entry = HostEntry.of(alert, kind, sent, peer != null && home.isHome(peer));
    AlertEnd end = new AlertEnd(host, entry, kind);
    TrackedHost tracked = hosts.edit(host, _ -> new TrackedHost());
    tracked.answersLookups |=
        entry.peerHome
            && !entry.isClient()
            && entry.ownPort == DNS_PORT
            && !kind.side().equals(SignatureKind.SERVER);
    if (kind.noise() && !(sent && !entry.reply) && tracked.state.shownAt != HostState.NEVER) {
      // Most alerts are of this sort, and no other alert can give them a meaning.
      Interpretation meaning = with.interpreter().meaningOf(end, tracked.state, false, false, step);
      if (meaning.isNothing()) {
        listener.hear(host, alert, meaning);
        return;
      }
    }
    tracked.lag = Math.max(0, step.second() - entry.second());
    if (isOutOfOrder(tracked, entry)) {
      defer(host, tracked, entry);
      return;
    }
    Interpretation meaning = with.updater().take(end, tracked, true, step);
    listener.hear(host, alert, meaning);
    if (meaning.setAside()) {
      chart.countSetAside(step);
    } else if (meaning.symbol() != Symbol.NOTHING) {
      chart.touch(host, tracked, step);
    }
    if (tracked.state.waiting) {
      queue(host, tracked);
    }
  }

  /** Tells whether the state is past the entry, or has yet to be judged on what came before it. */
  private static boolean isOutOfOrder(TrackedHost tracked, HostEntry entry) {
    HostState state = tracked.state;
    return tracked.replayFrom != null
        || entry.time.isBefore(tracked.latest)
        || state.reviewAt < entry.second()
        || (state.waiting && state.changedAt.getEpochSecond() < entry.second());
  }

  private void defer(Address host, TrackedHost tracked, HostEntry entry) {
    HostState state = tracked.state;
    entry.addTo(tracked.late);
    tracked.replayFrom(entry.time);
    if (state.waiting) {
      tracked.replayFrom(state.changedAt);
    }
    if (state.reviewAt < entry.second()) {
      tracked.replayFrom(Instant.ofEpochSecond(state.reviewAt));
    }
    needsStep |= tracked.late.size() >= HostJournal.MOST_PAGES_A_HOST;
    queue(host, tracked);
  }

  /** A scan that comes late weighs the alerts after it anew, once it has been judged itself. */
  private void scanned(HostScan scan, Step step) {
    scanned.add(scan);
    Address host = scan.host().address();
    TrackedHost tracked = host == null ? null : hosts.get(host);
    if (host != null
        && tracked != null
        && !scan.ports().isEmpty()
        && scan.time().isBefore(tracked.latest)) {
      hosts.edit(host, _ -> tracked).replayFrom(scan.time());
      replays.schedule(host, step.second() + 1);
    }
  }

  private void clear(HostCleared cleared, Step step) {
    Address host = cleared.address();
    if (hosts.get(host) == null) {
      return;
    }
    closeMinute(step, false);
    TrackedHost tracked = hosts.edit(host, _ -> new TrackedHost());
    Instant time =
        Stream.concat(
                Stream.of(cleared.time(), tracked.latest),
                tracked.late.stream().map(entry -> entry.last))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    HostEntry entry = HostEntry.clearing(time, cleared.reason());
    if (tracked.replayFrom == null) {
      tools(step).updater().clear(host, tracked, entry);
      queue(host, tracked);
    } else {
      defer(host, tracked, entry);
    }
  }

  private void queue(Address host, TrackedHost tracked) {
    if (!tracked.queued) {
      tracked.queued = true;
      waiting.hosts.add(host);
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    closeMinute(step, false);
    awaited.clear();
    needsStep = false;
    long replaysDue = step.isLast() ? Long.MAX_VALUE - 1 : step.second();
    if (replays.nextDue() <= replaysDue) {
      replays.takeDue(replaysDue).forEach(host -> visit(host, true, step, facts));
    }
    waiting.hosts.forEach(host -> visit(host, false, step, facts));
    waiting.hosts.clear();
    if (reviews.nextDue() <= step.second()) {
      reviews.takeDue(step.second()).forEach(host -> review(host, step, facts));
    }
    link.measure(step, facts);
    // With findings to judge, the last minute is charted once their outcomes are known.
    closeMinute(step, step.isLast() && awaited.isEmpty());
  }

  private void visit(Address host, boolean due, Step step, Consumer<Fact> facts) {
    if (hosts.get(host) == null) {
      return;
    }
    TrackedHost tracked = hosts.edit(host, _ -> new TrackedHost());
    tracked.queued = false;
    HostUpdater updater = tools(step).updater();
    if (tracked.replayFrom != null) {
      if (due || step.isLast() || mayReplay(host, tracked, tracked.replayFrom, step)) {
        Standing before = tracked.state.standing;
        replays.cancel(host);
        new HostReplay(host, tracked, updater, step, facts).run(journal);
        chart.touch(host, tracked, step);
        settled(host, tracked, before, step);
      }
    } else if (tracked.state.waiting) {
      HostSituation finding = updater.finding(host, tracked, false, step);
      if (finding != null) {
        tracked.queued = true;
        awaited.put(finding, new ArrayList<>(2));
        facts.accept(finding);
      }
    }
  }

  private boolean mayReplay(Address host, TrackedHost tracked, Instant from, Step step) {
    if (!journal.isFurtherBack(host, tracked, from, tracked.late.size() + 1)) {
      return true;
    }
    if (Math.abs(step.second() - tracked.longReplayAt) >= LONG_REPLAY_SECONDS) {
      tracked.longReplayAt = step.second();
      return true;
    }
    return !replays.schedule(host, tracked.longReplayAt + LONG_REPLAY_SECONDS);
  }

  /** A host whose alerts come late is reviewed as late, so that its incident does not end early. */
  private void review(Address host, Step step, Consumer<Fact> facts) {
    TrackedHost known = hosts.get(host);
    if (known != null && !known.queued && known.replayFrom == null) {
      TrackedHost tracked = hosts.edit(host, _ -> known);
      Standing before = tracked.state.standing;
      new HostReplay(host, tracked, tools(step).updater(), step, facts)
          .judgeBefore(step.second() - tracked.lag + 1);
      settled(host, tracked, before, step);
    }
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    for (Decision decision : decisions) {
      List<Decision> own = awaited.get(decision.fact());
      if (own != null) {
        own.add(decision);
      }
    }
    List<HostSituation> findings =
        awaited.keySet().stream()
            .map(HostSituation.class::cast)
            .sorted(Comparator.comparing(HostSituation::address))
            .toList();
    for (HostSituation finding : findings) {
      TrackedHost tracked = hosts.get(finding.address());
      if (tracked != null) {
        Standing before = tracked.state.standing;
        tracked.queued = false;
        tools(step)
            .updater()
            .settle(finding, tracked.state, requireNonNull(awaited.get(finding)), step);
        settled(finding.address(), tracked, before, step);
      }
    }
    awaited.clear();
    closeMinute(step, step.isLast());
  }

  private void settled(Address host, TrackedHost tracked, Standing before, Step step) {
    HostState state = tracked.state;
    if (state.standing != before) {
      chart.moved(host, before, state.standing);
      chart.touch(host, tracked, step);
    }
    if (state.reviewAt == HostState.NO_REVIEW) {
      reviews.cancel(host);
    } else {
      reviews.schedule(host, Math.max(state.reviewAt + tracked.lag, step.second() + 1));
    }
  }

  @Override
  public List<String> notes() {
    return home.notes();
  }

  @Override
  public boolean isBacklogged() {
    return needsStep;
  }

  @Override
  public long nextDue() {
    return Math.min(Math.min(reviews.nextDue(), replays.nextDue()), chart.nextDue());
  }

  private void closeMinute(Step step, boolean early) {
    long due = chart.nextDue();
    if (due <= step.second() || (early && due != Long.MAX_VALUE)) {
      if (hosts.size() >= CAPACITY && due % AlertInterpreter.HOUR == 0) {
        // Evicted hosts leave the network's sum here.
        chart.recount();
      }
      chart.close(loaded.get().model(), tools(step).valuation(), step);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private Tools tools(Step step) {
    RuleSet rules = step.rules();
    if (tools == null || tools.rules() != rules) {
      AlertInterpreter interpreter = new AlertInterpreter(site, rules, journal, alike);
      Valuation valuation = new Valuation(rules.thresholds());
      HostFindings findings =
          new HostFindings(site, home, loaded.get(), valuation, interpreter.memorySeconds(), rules);
      HostUpdater updater =
          new HostUpdater(
              interpreter,
              findings,
              loaded.get().model(),
              journal,
              scanned,
              note -> link.pass(note, step),
              rules.thresholds());
      tools = new Tools(rules, interpreter, updater, valuation);
    }
    return tools;
  }
}
