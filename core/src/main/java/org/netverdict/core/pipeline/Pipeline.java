package org.netverdict.core.pipeline;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Fault;
import org.netverdict.core.Results;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.Tick;
import org.netverdict.core.event.TroubleReport;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.playbook.Playbook;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;

/**
 * Turns events into verdicts, with no I/O and no wall clock. The same events, rules and models give
 * the same verdicts however the events are batched, and wherever the state is saved and reopened.
 * For one thread at a time.
 */
public final class Pipeline implements Judging {
  private static final long UNSET = Long.MIN_VALUE;

  /** Where the pipeline stands in event time. */
  static final class Clock {
    long second = UNSET;
    long lateSecond = UNSET;
    boolean hasEvents;
    int round;
  }

  private record Running(String name, Analysis analysis) {}

  private final Site site;
  private final Running[] analyses;
  private final Clock clock;
  private final HostProfiles hosts;
  private final LateCorrelation lateCorrelation;
  private final Judge judge;
  private final Share share;
  private final Relays relays;
  private final Step step = new CurrentStep();
  private RuleSet rules;
  private Results results = Results.empty();
  private boolean finishing;
  private boolean inRound;
  private boolean inLateBacklog;
  private long late;

  /** Starts every analysis on the class path. Models replace the shipped ones, by analysis. */
  public Pipeline(Site site, State state, RuleSet rules, Map<String, Path> models) {
    this(site, state, rules, models, Share.WHOLE);
  }

  /** Starts what every analysis on the class path does in one share of a cluster's work. */
  public Pipeline(Site site, State state, RuleSet rules, Map<String, Path> models, Share share) {
    this(
        site,
        state,
        rules,
        models,
        ServiceLoader.load(AnalysisType.class).stream().map(ServiceLoader.Provider::get).toList(),
        share);
  }

  public Pipeline(
      Site site, State state, RuleSet rules, Map<String, Path> models, List<AnalysisType> types) {
    this(site, state, rules, models, types, Share.WHOLE);
  }

  private Pipeline(
      Site site,
      State state,
      RuleSet rules,
      Map<String, Path> models,
      List<AnalysisType> types,
      Share share) {
    List<String> names = types.stream().map(AnalysisType::name).toList();
    for (String name : models.keySet()) {
      if (!names.contains(name)) {
        throw new UserError(
            "a model is given for the unknown analysis "
                + Words.quoted(name)
                + Words.suggestion(name, names));
      }
    }
    this.site = site;
    this.rules = rules;
    this.clock = state.single("clock", 1, Clock.class, Clock::new);
    this.hosts = new HostProfiles(site, state);
    this.lateCorrelation = new LateCorrelation(site, state.scope("late"), hosts);
    this.judge = new Judge(site, state, hosts, lateCorrelation);
    this.share = share;
    this.relays =
        share.stage() == Share.Stage.SITE
            ? state.single("relays", 1, Relays.class, Relays::new)
            : new Relays();
    Share ofAnalyses = new Share(share.stage(), share.part(), share.owned(), this::pass);
    List<Running> started = new ArrayList<>();
    for (AnalysisType type :
        types.stream().sorted(Comparator.comparing(AnalysisType::name)).toList()) {
      String name = type.name();
      Analysis analysis =
          site.runs(name)
              ? type.start(site, state.scope(name), models.get(name), ofAnalyses)
              : null;
      if (analysis != null) {
        started.add(new Running(name, analysis));
      }
    }
    this.analyses = started.toArray(Running[]::new);
  }

  /**
   * Takes events in time order, and returns what the steps that they closed gave. Late ones are
   * still judged.
   */
  @Override
  public Results accept(List<? extends Event> events) {
    for (Event event : events) {
      long second = event.time().getEpochSecond();
      if (second > clock.second) {
        advanceTo(second);
      }
      lateCorrelation.passed(event);
      if (event instanceof Tick) {
        continue;
      }
      if (second < clock.second) {
        noteLate(event);
      }
      observe(event);
      if (isBacklogged() || lateCorrelation.isFull()) {
        runStep();
      }
    }
    return takeResults();
  }

  /**
   * Judges the open second now, for an input that has paused. More events of that second may
   * follow.
   */
  @Override
  public Results settle() {
    if (clock.hasEvents) {
      runStep();
    }
    correlateLate();
    return takeResults();
  }

  /**
   * Closes open windows at the end of input. No incident ends, and the next event sets the time
   * anew.
   */
  @Override
  public Results finish() {
    if (clock.second != UNSET) {
      finishing = true;
      runStep();
      correlateLate();
      finishing = false;
      clock.second = UNSET;
    }
    return takeResults();
  }

  /** Loads the models that a live input must not wait for. */
  public void warmUp() {
    Arrays.stream(analyses).forEach(running -> running.analysis().warmUp());
  }

  /**
   * Spares wording the quiet verdicts, for a caller that has no use for them. Nothing else changes.
   */
  public void omitQuiet() {
    judge.omitQuiet();
  }

  /** Swaps the rules. No window is lost and no open incident is announced again. */
  @Override
  public void use(RuleSet newRules) {
    rules = newRules;
  }

  /** Returns the open step's time, if an event has set it. */
  @Override
  public Optional<Instant> time() {
    return clock.second == UNSET ? Optional.empty() : Optional.of(step.time());
  }

  @Override
  public boolean mayHaveSituation(Address host) {
    return !profile(host).outcome("situation").isEmpty();
  }

  public Site site() {
    return site;
  }

  public List<Playbook> playbooks() {
    return rules.playbooks();
  }

  /** Returns what is known of a host now. */
  public HostProfile profile(Address address) {
    return hosts.profile(address, Long.MAX_VALUE, time().orElse(Instant.EPOCH));
  }

  /** Returns how many records came after their own second had closed. */
  @Override
  public long late() {
    return late;
  }

  /**
   * Returns what the rules passed over and what the analyses assumed, as sentences for the user.
   */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(rules.passedOver());
    Stream.of(analyses).forEach(running -> notes.addAll(running.analysis().notes()));
    return notes;
  }

  /** Returns how many decisions exceptions have hidden. */
  public long excepted() {
    return judge.excepted();
  }

  private void advanceTo(long second) {
    while (clock.second != UNSET && clock.second < second) {
      long due = nextDue();
      if (clock.hasEvents || due <= clock.second) {
        runStep();
        due = nextDue();
      }
      clock.second = Math.max(clock.second + 1, due);
      clock.round = 0;
    }
    clock.second = second;
    clock.lateSecond = UNSET;
  }

  /** Gives each second of a late backlog a step, so that it is not judged as one lump. */
  private void noteLate(Event event) {
    long second = event.time().getEpochSecond();
    late += event.size();
    if (second < clock.second - Step.HORIZON_SECONDS
        && share.isSiteWide()
        && !(event instanceof Note)) {
      observe(TroubleReport.tooLate(event, step.time()));
    }
    // A step back of over a minute is the start of another input's backlog.
    if (second > clock.lateSecond || second < clock.lateSecond - 60) {
      if (clock.lateSecond != UNSET && clock.hasEvents) {
        inLateBacklog = true;
        runStep();
        inLateBacklog = false;
      }
      clock.lateSecond = second;
    }
  }

  private long nextDue() {
    long due = lateCorrelation.isDue() ? clock.second : Long.MAX_VALUE;
    for (Running running : analyses) {
      due = Math.min(due, running.analysis().nextDue());
    }
    return due;
  }

  private void observe(Event event) {
    clock.hasEvents = true;
    if (event instanceof Relay relay) {
      relays.add(relay);
      return;
    }
    if (event instanceof HostScan scan && share.owns(scan.host())) {
      hosts.scanned(scan);
    }
    for (Running running : analyses) {
      try {
        running.analysis().observe(event, step);
      } catch (RuntimeException e) {
        step.fault("analysis " + running.name(), "one " + event.kind(), e);
      }
    }
  }

  private boolean isBacklogged() {
    for (Running running : analyses) {
      if (running.analysis().isBacklogged()) {
        return true;
      }
    }
    return false;
  }

  private void runStep() {
    do {
      Relays.Round relayed = relays.take(rules);
      clock.hasEvents = false;
      inRound = true;
      runRound(relayed);
      inRound = false;
      clock.round++;
      relayed.notes().forEach(this::observe);
    } while (isBacklogged() || !relays.isEmpty());
    if (inLateBacklog ? lateCorrelation.isFull() : lateCorrelation.isDue()) {
      correlateLate();
    }
    lateCorrelation.trim(clock.second);
  }

  private void correlateLate() {
    if (lateCorrelation.isPending() && clock.second != UNSET) {
      publish(judge.correlateLate(Stream.of(analyses).map(Running::analysis).toList(), step));
    }
  }

  private void runRound(Relays.Round relayed) {
    List<Fact> facts = new ArrayList<>();
    List<Running> measured = new ArrayList<>();
    for (Running running : analyses) {
      int before = facts.size();
      attempt(running, analysis -> analysis.measure(step, facts::add));
      if (facts.size() > before) {
        measured.add(running);
      }
    }
    if (facts.isEmpty() && relayed.facts().isEmpty()) {
      return;
    }
    List<Decision> decisions = judge.decide(facts, step);
    for (Running running : measured) {
      List<Decision> own = new ArrayList<>(decisions);
      own.removeIf(decision -> !decision.rule().pack().equals(running.name()));
      attempt(running, analysis -> analysis.learn(own, step));
    }
    if (share.isSiteWide()) {
      List<Decision> decided = new ArrayList<>(relayed.decisions());
      decided.addAll(decisions);
      facts.addAll(0, relayed.facts());
      decisions.addAll(judge.correlate(facts, decided, step));
    } else {
      judge.record(decisions);
      Relay.of(step.time(), clock.round, facts, decisions).forEach(share::pass);
    }
    publish(judge.announce(decisions, facts, step));
  }

  private void publish(List<Verdict> verdicts) {
    for (Verdict verdict : verdicts) {
      results.verdicts().add(verdict);
      if (!verdict.quiet()) {
        for (Running running : analyses) {
          attempt(running, analysis -> analysis.hear(verdict, step));
        }
      }
    }
  }

  /** A note from a partition's round takes effect after the same round of the site-wide stage. */
  private void pass(Note note) {
    boolean relayed = inRound && share.stage() == Share.Stage.CELLS;
    share.pass(relayed ? new Relay(step.time(), clock.round, null, List.of(), note) : note);
  }

  private void attempt(Running running, Consumer<Analysis> work) {
    try {
      work.accept(running.analysis());
    } catch (RuntimeException e) {
      step.fault("analysis " + running.name(), "a step", e);
    }
  }

  private Results takeResults() {
    Results taken = results;
    results = Results.empty();
    return taken;
  }

  private final class CurrentStep implements Step {
    @Override
    public long second() {
      return clock.second;
    }

    @Override
    public boolean isLast() {
      return finishing;
    }

    @Override
    public RuleSet rules() {
      return rules;
    }

    @Override
    public HostProfile profile(Address address) {
      return profile(address, time());
    }

    @Override
    public HostProfile profile(Address address, Instant time) {
      return hosts.profile(address, time.getEpochSecond(), time);
    }

    @Override
    public boolean moreLateFollows() {
      return inLateBacklog;
    }

    @Override
    public void judgeAgain(long second, List<Address> parties) {
      lateCorrelation.defer(second, parties);
    }

    @Override
    public List<Fact> recall(Address host, Class<?> factType) {
      List<Fact> facts = new ArrayList<>(Step.super.recall(host, factType));
      Arrays.stream(analyses)
          .forEach(running -> facts.addAll(running.analysis().recall(host, factType, this)));
      return facts;
    }

    @Override
    public void chart(SeriesPoint point) {
      results.points().add(point);
    }

    @Override
    public void fault(String culprit, String subject, RuntimeException failure) {
      String reason = failure instanceof UserError ? failure.getMessage() : null;
      results
          .faults()
          .add(new Fault(time(), culprit, subject, reason != null ? reason : failure.toString()));
    }
  }
}
