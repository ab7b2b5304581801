package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Share;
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

/** Follows each home host through good, probed, attacked and compromised. */
final class SituationAnalysis implements Analysis {
  private static final int CAPACITY = 100_000;
  private static final String ESCALATION = "escalation_expected";

  record Loaded(ModelId id, SituationModel model) {}

  /** The hosts with news in the open step. */
  static final class Waiting {
    List<Address> hosts = new ArrayList<>();
  }

  /** What depends on the rules in force. */
  private record Tools(
      Interpreter interpreter,
      SituationModel model,
      Valuation valuation,
      Findings findings,
      double sweepHosts) {}

  private final Site site;
  private final Supplier<Loaded> loaded;
  private final BiConsumer<End, Meaning> listener;
  private final Store<Address, Track> tracks;
  private final Agenda<Address> reviews;
  private final Waiting waiting;
  private final Share share;
  private final ScannedHosts scanned;
  private final Sweeps sweeps;
  private final SituationChart chart;
  private @Nullable Tools tools;

  /** Starts on what the state holds. The listener hears what each alert meant, for training. */
  SituationAnalysis(
      Site site,
      State state,
      Supplier<Loaded> loaded,
      BiConsumer<End, Meaning> listener,
      Share share) {
    this.share = share;
    this.scanned = new ScannedHosts(site, state);
    this.site = site;
    this.loaded = loaded;
    this.listener = listener;
    this.tracks =
        state.store(
            new StoreSpec<>("hosts", 1, Address.class, Track.class),
            CAPACITY,
            (host, track) -> track.standing.reaches(Stage.ATTACKED));
    this.reviews = new Agenda<>(state, "reviews", Address.class, 2 * CAPACITY);
    this.waiting = state.single("waiting", 1, Waiting.class, Waiting::new);
    this.sweeps = new Sweeps(site, state);
    this.chart = new SituationChart(site, state, tracks, share);
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof IdsAlert alert) {
      Address destination = alert.destination();
      Address source = alert.source();
      if (destination != null && site.isHome(destination) && share.owns(destination)) {
        see(alert, destination, false, step);
      }
      if (source != null
          && !source.equals(destination)
          && site.isHome(source)
          && share.owns(source)) {
        see(alert, source, true, step);
      }
    } else if (event instanceof HostScan scan) {
      scanned.add(scan);
    } else if (event instanceof HostCleared cleared) {
      clear(cleared, step);
    }
  }

  private void see(IdsAlert alert, Address host, boolean sent, Step step) {
    Tools with = tools(step);
    closeMinute(step, false);
    End end = new End(alert, with.interpreter().typeOf(alert.signature(), step), host, sent);
    Track track = tracks.edit(host, unused -> new Track());
    boolean periodic =
        !end.type().noise()
            && track.streams.count(
                end.triple(),
                Math.floorDiv(end.second(), Interpreter.HOUR),
                stream -> with.interpreter().isPeriodic(stream, step));
    Meaning meaning = with.interpreter().meaningOf(end, track, periodic, scanned.any(), step);
    listener.accept(end, meaning);
    boolean news = track.shownAt == Track.NEVER;
    if (meaning.role() != null) {
      news |= remember(end, meaning.role(), track, with);
    }
    if (meaning.setAside()) {
      chart.countSetAside(step);
      if (track.setAside++ == 0) {
        track.periodicAlert = alert.signature().title();
        news = true;
      }
    } else if (meaning.symbol() != Symbol.NOTHING) {
      track.beliefs.advance(with.model(), end.minute());
      news |= track.beliefs.add(with.model(), meaning);
      track.causes.add(end, meaning);
      chart.touch(host, track, step);
    }
    if (news) {
      queue(host, track, alert.time());
    }
  }

  /** Notes the peer in its role, and tells whether rules may care. */
  private boolean remember(End end, Contacts.Role role, Track track, Tools with) {
    boolean news =
        role == Contacts.Role.ATTACKER
            && !track.staged
            && track.contacts.wasProbedBy(end, with.interpreter().memorySeconds());
    track.staged |= news;
    Address peer = end.peer();
    if (!track.contacts.note(end, role) || peer == null || role == Contacts.Role.PARTNER) {
      return news;
    }
    if (role == Contacts.Role.VICTIM || role == Contacts.Role.SCANNED) {
      boolean inward = site.isHome(peer);
      track.newPeer |=
          inward
              && track.standing == Stage.COMPROMISED
              && track.countInward(end.second()) <= RecentAddresses.CAPACITY;
      return track.newPeer;
    }
    Reach reach = new Reach(end.alert().time(), peer, end.host(), end.alert().signature());
    if (share.isSiteWide()) {
      sweeps.add(reach, with.sweepHosts());
    } else {
      share.pass(reach);
    }
    // An attacker that was itself scanned may be a NAT device.
    track.newPeer |= role == Contacts.Role.ATTACKER && scanned.has(peer);
    return news || track.newPeer;
  }

  private void clear(HostCleared cleared, Step step) {
    Track old = tracks.get(cleared.address());
    if (old != null) {
      closeMinute(step, false);
      Track track = new Track();
      track.standing = old.standing;
      track.waiting = old.waiting;
      track.chartedMinute = old.chartedMinute;
      track.clearedFor = cleared.reason().isBlank() ? "no reason given" : cleared.reason();
      tracks.put(cleared.address(), track);
      queue(cleared.address(), track, Collections.max(List.of(cleared.time(), old.changedAt)));
    }
  }

  private void queue(Address host, Track track, Instant time) {
    track.changedAt = time;
    if (!track.waiting) {
      track.waiting = true;
      waiting.hosts.add(host);
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    closeMinute(step, false);
    Set<Address> reviewed = reviews.nextDue() > step.second() ? Set.of() : review(step);
    boolean judged = false;
    for (Address host : waiting.hosts) {
      Track known = tracks.get(host);
      if (known != null && known.waiting) {
        Track track = tracks.edit(host, unused -> new Track());
        track.waiting = false;
        HostSituation finding = tools(step).findings().of(host, track, reviewed.contains(host));
        if (finding != null) {
          facts.accept(finding);
          judged = true;
        }
      }
    }
    waiting.hosts.clear();
    sweeps.measure(facts);
    // With findings to judge, the last minute is charted once their outcomes are known.
    closeMinute(step, step.isLast() && !judged);
  }

  private Set<Address> review(Step step) {
    Set<Address> due = new LinkedHashSet<>(reviews.takeDue(step.second()));
    for (Address host : due) {
      Track track = tracks.get(host);
      if (track != null && !track.waiting) {
        queue(host, tracks.edit(host, unused -> new Track()), step.time());
      }
    }
    return due;
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    for (Decision decision : decisions) {
      if (decision.fact() instanceof HostSituation finding
          && tracks.get(finding.address()) != null) {
        Track track = tracks.edit(finding.address(), unused -> new Track());
        track.warned |= decision.outcome().equals(ESCALATION);
        if (decision.isJudgement()) {
          settle(finding, track, Stage.named(decision.outcome()).orElse(track.standing), step);
        }
      }
    }
    closeMinute(step, step.isLast());
  }

  private void settle(HostSituation finding, Track track, Stage stage, Step step) {
    Address host = finding.address();
    if (stage != track.standing) {
      if (stage.reaches(track.standing)) {
        track.probedAt = finding.time().getEpochSecond();
        track.attackedAt = stage.reaches(Stage.ATTACKED) ? track.probedAt : track.attackedAt;
      } else {
        track.shown = new double[0];
        track.staged = false;
        track.attackedMinutes = 0;
        track.warned = false;
        track.causes.forgetAbove(stage);
      }
      Findings.restartWeight(track, finding);
      chart.moved(host, track.standing, stage);
      chart.touch(host, track, step);
      track.standing = stage;
    }
    if (stage == Stage.GOOD || stage == Stage.COMPROMISED) {
      reviews.cancel(host);
    } else {
      long since = stage == Stage.ATTACKED ? track.attackedAt : track.probedAt;
      double hold = step.rules().thresholds().of(finding, "situation." + stage + "_hours");
      long left = since + (long) Math.ceil(hold * Interpreter.HOUR) - step.second();
      // A site's own rule may hold a state for longer, or end it sooner.
      reviews.schedule(
          host, step.second() + (left > 0 ? Math.min(left, Findings.REFRESH) : Interpreter.HOUR));
    }
  }

  @Override
  public long nextDue() {
    return Math.min(reviews.nextDue(), chart.nextDue());
  }

  private void closeMinute(Step step, boolean early) {
    long due = chart.nextDue();
    if (due <= step.second() || (early && due != Long.MAX_VALUE)) {
      if (tracks.size() >= CAPACITY && due % Interpreter.HOUR == 0) {
        // Evicted hosts leave the network's sum here.
        chart.recount();
      }
      chart.close(tools(step).model(), tools(step).valuation(), step);
    }
  }

  private Tools tools(Step step) {
    RuleSet rules = step.rules();
    if (tools == null || !tools.interpreter().speaksFor(rules)) {
      Interpreter interpreter = new Interpreter(site, rules);
      Valuation valuation = new Valuation(rules.thresholds());
      tools =
          new Tools(
              interpreter,
              loaded.get().model(),
              valuation,
              new Findings(site, loaded.get(), valuation, interpreter.memorySeconds(), rules),
              rules.thresholds().of(Sweeps.FEWEST_HOSTS));
    }
    return tools;
  }
}
