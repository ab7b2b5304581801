package org.netverdict.routes.service;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostCleared;
import org.netverdict.core.incident.Workflow;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.routes.Routes;
import org.netverdict.routes.delivery.Outbox;
import org.netverdict.routes.engine.Engine;
import org.netverdict.routes.input.InputContexts;
import org.netverdict.routes.merge.Input;
import org.netverdict.routes.merge.LiveMerge;
import org.netverdict.routes.workflow.WorkflowEngine;

/**
 * Reads, merges, judges and commits, all on the one thread that made it and calls {@link #run}, so
 * that any moment between two rounds is a consistent checkpoint. Other threads only receive and
 * deliver. They may call {@link #stop}, {@link #status}, {@link #use} and {@link #rulesRefused}.
 */
public final class Service implements Closeable {
  private static final Duration NAP = Duration.ofMillis(20);
  private static final Duration BETWEEN_STATUSES = Duration.ofMillis(100);
  private static final Duration AFTER_DISK_FAILURE = Duration.ofSeconds(1);
  private static final Duration LONGEST_DRAIN = Duration.ofSeconds(5);
  private static final Duration BACKLOG_AGE = Duration.ofMinutes(1);
  private static final String OUTBOX_FULL = "too many verdicts wait for an output that is down";

  private static final String SPOOL_FULL = "too many events wait for a cluster that is down";

  private final Thread thread = Thread.currentThread();
  private final Parts parts;
  private final Routes routes;
  private final List<Input> inputs = new ArrayList<>();
  private final LiveMerge merge;
  private final Outbox outbox;
  private final IdleClock idle;
  private final HealthReports reports;
  private final Checkpoints checkpoints;
  private final StatusBoard board;
  private final Engine engine;
  private final Engine health;
  private final WorkflowEngine workflow;
  private Consumer<List<? extends Event>> eventObserver = _ -> {};
  private Consumer<Results> resultObserver = _ -> {};
  private final AtomicReference<@Nullable RuleSet> newRules = new AtomicReference<>();
  private volatile String rulesRefused = "";
  private volatile boolean stopping;
  private String trouble = "";
  private long lastSecond;
  private long lastStatus = System.nanoTime();

  /** Takes up the saved state. Nothing listens yet. The service closes the routes. */
  public Service(Parts parts, Routes routes) {
    this.parts = parts;
    this.routes = routes;
    workflow =
        new WorkflowEngine(parts.workflow(), parts.storage(), parts.state(), routes, parts.log());
    new InputContexts(
            parts.state(),
            parts.stateFolder(),
            routes,
            parts.files(),
            parts.log(),
            () -> LockSupport.unpark(thread),
            () -> checkpoint(false))
        .of(parts.inputs())
        .forEach((settings, context) ->
            inputs.add(new Input(settings, context, routes, workflow::taken)));
    merge = new LiveMerge(inputs, parts.storage(), parts.state(), parts.mergeWait());
    outbox =
        new Outbox(
            parts.outputs(),
            parts.shared(),
            parts.storage(),
            parts.state(),
            routes,
            parts.deadLetters(),
            parts.log());
    idle = new IdleClock(merge, parts.events(), parts.mergeWait());
    reports = new HealthReports(parts, inputs, outbox);
    checkpoints = new Checkpoints(parts, inputs, merge, outbox, workflow);
    board = new StatusBoard(parts, inputs, outbox, checkpoints, reports, workflow);

    engine = new Engine("events", routes, parts.events(), this::watch, outbox);
    health = new Engine("health", routes, parts.health(), this::watch, outbox);
    board.update("", "");
  }

  /** Opens the inputs, or throws {@link UserError}. */
  public void open() {
    inputs.forEach(Input::open);
    workflow.open();
  }

  public Workflow workflow() {
    return workflow.workflow();
  }

  /**
   * Shows each merged batch of input, and all results, on the service's thread. To be called before
   * it runs.
   */
  public void observe(Consumer<List<? extends Event>> events, Consumer<Results> results) {
    eventObserver = events;
    resultObserver = results;
  }

  /** Works until {@link #stop}, then saves everything and lets the outputs catch up. */
  public void run() {
    checkpoint(false);
    outbox.start();
    workflow.start();
    while (!stopping) {
      if (!round()) {
        LockSupport.parkNanos(NAP.toNanos());
      }
    }
    inputs.forEach(input -> input.transport().stopListening());
    Instant deadline = Instant.now().plus(LONGEST_DRAIN);
    while (merge.gatherFromListeners() && Instant.now().isBefore(deadline)) {
      if (!judgeWaiting(Instant.now())) {
        LockSupport.parkNanos(NAP.toNanos());
      }
    }
    workflow.stop();
    try {
      checkpoint(true);
    } finally {
      outbox.finish();
    }
  }

  /** Instead of running: tries the dead letters that were asked for, with no input open. */
  public void replayOnly() {
    stopping = true;
    checkpoint(false);
    outbox.start();
    for (boolean more = true; more; ) {
      more = replay();
    }
    // Events that waited in the merge at the last stop keep their place among those yet to be read.
    if (merge.hasOnlyReplays()) {
      for (boolean more = true; more; ) {
        more = judgeWaiting(Instant.now());
      }
      engine.settle();
    }
    checkpoint(true);
    outbox.finish();
    board.update("", "");
  }

  public void stop() {
    stopping = true;
    LockSupport.unpark(thread);
  }

  public Status status() {
    return board.status();
  }

  /** Swaps the rules before the next event. */
  public void use(RuleSet rules) {
    newRules.set(rules);
  }

  /** Says why an edit of the rules was not taken, or with empty text that one has been. */
  public void rulesRefused(String reason) {
    rulesRefused = reason;
  }

  @Override
  public void close() {
    inputs.forEach(input -> input.transport().close());
    workflow.close();
    routes.close();
  }

  /** Does one round of work, and tells whether there may be more at once. */
  private boolean round() {
    RuleSet rules = newRules.getAndSet(null);
    if (rules != null) {
      parts.events().use(rules);
      parts.health().use(rules);
      workflow.use(rules.playbooks());
    }
    setTrouble(outbox.isFull() ? OUTBOX_FULL : parts.events().isFull() ? SPOOL_FULL : "");
    boolean busy = trouble.isEmpty() && readAndJudge();
    Instant now = Instant.now();
    workflow.poll(now);
    clearClosedHosts();
    if (now.getEpochSecond() != lastSecond) {
      lastSecond = now.getEpochSecond();
      health.accept(reports.take(now, rulesRefused));
      health.settle();
      parts.orders().forEach(this::obey);
      replay();
    }
    Instant reached = parts.events().time().orElse(now);
    if (checkpoints.isDue(!merge.isDrained() && reached.isBefore(now.minus(BACKLOG_AGE)))) {
      checkpoint(false);
    }
    if (System.nanoTime() - lastStatus > BETWEEN_STATUSES.toNanos()) {
      lastStatus = System.nanoTime();
      board.update(trouble, rulesRefused);
    }
    return busy;
  }

  private boolean readAndJudge() {
    boolean read = merge.gather();
    Instant now = Instant.now();
    boolean judged = judgeWaiting(now);
    if (read || judged) {
      checkpoints.noteChange();
    }
    idle.tick(now).ifPresent(tick -> engine.accept(List.of(tick)));
    if (idle.shouldSettle(now)) {
      engine.settle();
    }
    engine.poll();
    return (read || judged) && !merge.isDrained() && (judged || merge.isReading());
  }

  private boolean judgeWaiting(Instant now) {
    List<Event> batch = merge.take(now);
    if (!batch.isEmpty()) {
      eventObserver.accept(batch);
      engine.accept(batch);
      idle.accepted(Instant.now());
    }
    return !batch.isEmpty();
  }

  private void watch(Results results) {
    results.faults().forEach(reports::add);
    workflow.accept(results);
    resultObserver.accept(results);
  }

  private void clearClosedHosts() {
    List<HostCleared> events = workflow.takeClearings(parts.events().time().orElse(Instant.EPOCH));
    if (!events.isEmpty()) {
      engine.accept(events);
      engine.settle();
      checkpoints.noteChange();
    }
  }

  private boolean isKnown(Event order, Orders orders) {
    if (order instanceof HostCleared cleared
        && !parts.events().mayHaveSituation(cleared.address())) {
      parts
          .log()
          .accept("no situation of " + cleared.address() + " is known, so nothing was cleared");
      orders.refuse(order);
      return false;
    }
    return true;
  }

  private void obey(Orders orders) {
    List<? extends Event> events = orders.pending(parts.events().time().orElse(Instant.EPOCH));
    if (!events.isEmpty()) {
      engine.accept(events.stream().filter(order -> isKnown(order, orders)).toList());
      engine.settle();
      checkpoint(false);
      orders.done();
    }
  }

  /** Takes some dead letters back in, and tells whether there were any. */
  private boolean replay() {
    try {
      List<DeadLetter> letters = parts.deadLetters().toReplay();
      if (letters.isEmpty()) {
        return false;
      }
      letters.stream().filter(letter -> !queueVerdict(letter)).forEach(this::keepUnlessInput);
      for (Input input : inputs) {
        merge.add(input, input.replay(letters));
      }
      checkpoint(false);
      parts.deadLetters().replayed();
      return true;
    } catch (IOException e) {
      parts.log().accept("cannot replay dead letters: " + UserError.reason(e));
      return false;
    }
  }

  private boolean queueVerdict(DeadLetter letter) {
    Verdict verdict = letter.verdict();
    return verdict != null && outbox.replay(letter.origin(), verdict);
  }

  private void keepUnlessInput(DeadLetter letter) {
    if (inputs.stream().noneMatch(input -> input.owns(letter))) {
      checkpoints.keep(letter);
    }
  }

  /** Commits. While the disk refuses, nothing is read, so senders wait and nothing is lost. */
  private void checkpoint(boolean last) {
    while (true) {
      try {
        checkpoints.make(last);
        return;
      } catch (UserError e) {
        if (stopping) {
          throw e;
        }
        setTrouble(String.valueOf(e.getMessage()));
        board.update(trouble, rulesRefused);
        LockSupport.parkNanos(AFTER_DISK_FAILURE.toNanos());
      }
    }
  }

  private void setTrouble(String reason) {
    if (!reason.equals(trouble)) {
      trouble = reason;
      parts.log().accept(reason.isEmpty() ? "reading again" : reason + "; reading has paused");
    }
  }
}
