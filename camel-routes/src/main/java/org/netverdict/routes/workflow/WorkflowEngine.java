package org.netverdict.routes.workflow;

import java.io.Closeable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostCleared;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.RawEvent;
import org.netverdict.core.incident.RecentEvents;
import org.netverdict.core.incident.Workflow;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Playbook;
import org.netverdict.core.playbook.Responses;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.workflow.SharedLog;
import org.netverdict.core.workflow.UnsentEntries;
import org.netverdict.core.workflow.WorkflowState;
import org.netverdict.routes.Routes;
import org.netverdict.routes.service.Status;
import org.netverdict.routes.web.WebServer;

/**
 * The service's incidents and playbooks. Verdicts, people's changes and responders' reports all
 * take effect on the service's thread and are committed with its checkpoints; responders act only
 * after that. Other threads use {@link #workflow} and {@link #responders}.
 */
public final class WorkflowEngine implements Closeable {
  private static final int MOST_WAITING_CHANGES = 100_000;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);
  private static final Duration LONGEST_FINISH = Duration.ofSeconds(2);
  private static final Duration BETWEEN_REVIEWS = Duration.ofSeconds(10);
  private static final Duration BETWEEN_CLEANUPS = Duration.ofMinutes(10);

  /** How far this member has applied its cluster's log. */
  static final class LogPlace {
    long next;
  }

  private record Arrival(String sensor, Event event) {}

  private final WorkflowParts parts;
  private final WorkflowState state;
  private final Routes routes;
  private final Consumer<String> log;
  private final Thread thread = Thread.currentThread();
  private final RecentEvents recent = new RecentEvents();
  private final Queue<Arrival> arrivals = new ArrayDeque<>();
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final Map<Change, CompletableFuture<Void>> submitted = new ConcurrentHashMap<>();
  private final List<Runnable> afterCommit = new ArrayList<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private final List<ResponderWorker> responders = new ArrayList<>();
  private final List<IndexWorker> indices = new ArrayList<>();
  private final List<WebServer> feeds = new ArrayList<>();
  private final Optional<UnsentEntries> unsent;
  private final LogPlace place;
  private List<Playbook> playbooks = List.of();
  private boolean routed;
  private long lastSecond;
  private Instant reviewAt = Instant.MIN;
  private Instant cleanAt = Instant.MIN;
  private Instant warnAt = Instant.MIN;

  /** For the service's thread. Nothing runs yet. */
  public WorkflowEngine(
      WorkflowParts parts,
      DurableStorage storage,
      State whole,
      Routes routes,
      Consumer<String> log) {
    this.parts = parts;
    this.state = parts.state();
    this.routes = routes;
    this.log = log;
    this.place = whole.single("workflow/log-place", 1, LogPlace.class, LogPlace::new);
    this.unsent = parts.shared().map(_ -> new UnsentEntries(storage, whole));
    if (parts.responds()) {
      parts
          .responders()
          .forEach(settings ->
              responders.add(new ResponderWorker(settings, state, routes, this::record, log)));
    } else {
      state.incidents().listen(null);
    }
    parts
        .indices()
        .forEach((name, index) ->
            indices.add(new IndexWorker(name, index, state.incidents().view(), storage, log)));
    use(parts.playbooks());
  }

  public Workflow workflow() {
    return state.view(this::submit);
  }

  public List<Status.OfOutput> responders() {
    return responders.stream().map(ResponderWorker::status).toList();
  }

  /** Swaps the playbooks. One that waits for approval goes on with the steps that it had. */
  public void use(List<Playbook> others) {
    playbooks = parts.responds() ? others : List.of();
    if (!playbooks.isEmpty() && !routed) {
      routed = true;
      routes.add(new PlaybookRoutes());
      state.responses().runWith(routes.entrance(PlaybookRoutes.ENTRANCE));
    }
  }

  /** Opens the block lists' ports, or throws {@link UserError}, and ends what must not go on. */
  public void open() {
    for (ResponderSettings settings :
        parts.responds() ? parts.responders() : List.<ResponderSettings>of()) {
      settings
          .feed()
          .ifPresent(feed -> feeds.add(feed.serve(settings.name(), state.actions(), routes)));
    }
    followTime(Instant.now());
    parts.labels().accept(state.labels());
  }

  /** Starts the responders, which first put their real state right. To be called after a commit. */
  public void start() {
    responders.forEach(ResponderWorker::start);
    indices.forEach(IndexWorker::start);
    parts.shared().ifPresent(shared -> shared.start(place.next, unsent.orElseThrow().backlog()));
  }

  /** Notes an event that is about to be judged. */
  public void taken(String sensor, Event event) {
    arrivals.add(new Arrival(sensor, event));
  }

  /** Takes what came of the events. Each verdict's sample is of those up to its own second. */
  public void accept(Results results) {
    Instant now = Instant.now();
    for (Verdict verdict : results.verdicts()) {
      catchUp(verdict.time().getEpochSecond());
      take(verdict, now);
    }
    catchUp(Long.MAX_VALUE);
  }

  /** Takes in changes, reports and the cluster's log, and ends what has had its time. */
  public void poll(Instant now) {
    runTasks();
    parts
        .shared()
        .ifPresent(shared ->
            shared
                .take()
                .forEach((number, entry) -> {
                  follow(entry, now);
                  place.next = number + 1;
                }));
    if (now.getEpochSecond() != lastSecond) {
      lastSecond = now.getEpochSecond();
      followTime(now);
    }
  }

  /** Returns, once, the events that clear the hosts whose incidents people have closed. */
  public List<HostCleared> takeClearings(Instant time) {
    return state.hasClearings() ? state.takeClearings(time) : List.of();
  }

  /** Tells whether a person or a responder is waiting for the next checkpoint. */
  public boolean isAwaited() {
    return !afterCommit.isEmpty() || state.actions().hasUncommitted();
  }

  public boolean hasUncommitted() {
    return state.hasUncommitted() || unsent.filter(UnsentEntries::hasUncommitted).isPresent();
  }

  /** Puts all into the state, before a checkpoint. */
  public void flush() {
    if (parts.responds()) {
      unsent.ifPresent(entries -> state.actions().takeOwnChanges().forEach(entries::add));
    }
  }

  public void committed() {
    boolean acted = state.actions().hasUncommitted();
    if (state.committed()) {
      parts.labels().accept(state.labels());
    }
    unsent.ifPresent(UnsentEntries::committed);
    parts.shared().ifPresent(SharedLog::wake);
    afterCommit.forEach(Runnable::run);
    afterCommit.clear();
    if (acted) {
      responders.forEach(ResponderWorker::wake);
    }
  }

  /**
   * Lets the responders end what they are at, and takes their reports, before the last checkpoint.
   */
  public void stop() {
    responders.forEach(ResponderWorker::askToStop);
    stopped.complete(null);
    responders.forEach(worker -> worker.awaitStop(LONGEST_FINISH));
    runTasks();
  }

  @Override
  public void close() {
    responders.forEach(ResponderWorker::askToStop);
    stopped.complete(null);
    List.copyOf(submitted.keySet()).forEach(change -> answer(change, "the service has stopped"));
    indices.forEach(worker -> worker.finish(LONGEST_FINISH));
    feeds.forEach(WebServer::close);
    parts.shared().ifPresent(SharedLog::close);
  }

  private void runTasks() {
    for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
      task.run();
    }
  }

  private void catchUp(long second) {
    while (!arrivals.isEmpty() && arrivals.element().event().time().getEpochSecond() <= second) {
      Arrival arrival = arrivals.remove();
      recent.add(arrival.sensor(), arrival.event());
    }
  }

  private void take(Verdict verdict, Instant now) {
    if (!state.incidents().add(verdict, now)) {
      return;
    }
    List<RawEvent> sample = recent.sample(verdict, now);
    if (unsent.isEmpty()) {
      state.incidents().sample(verdict.incident(), sample);
    } else if (!sample.isEmpty()) {
      unsent.get().add(new SharedLog.Sample(verdict.incident(), sample));
    }
    if (state.responses().trigger(playbooks, verdict, now) && now.isAfter(warnAt)) {
      warnAt = now.plus(BETWEEN_CLEANUPS);
      log.accept(
          "no playbook runs for the verdict of "
              + verdict.time()
              + " on "
              + verdict.subject()
              + ", nor for others as far from the present (workflow.oldest_verdict)");
    }
  }

  private void followTime(Instant now) {
    if (parts.responds() && now.isAfter(reviewAt)) {
      reviewAt = now.plus(BETWEEN_REVIEWS);
      state.responses().reviewAll(now);
    } else if (parts.responds()) {
      state.responses().expire(now);
    }
    if (now.isAfter(cleanAt)) {
      cleanAt = now.plus(BETWEEN_CLEANUPS);
      state.dropOld(now);
    }
  }

  private void follow(SharedLog.Entry entry, Instant now) {
    UnsentEntries entries = unsent.orElseThrow();
    Verdict verdict = entry.verdict();
    Change change = entry.change();
    PlannedAction action = entry.action();
    SharedLog.Sample sample = entry.sample();
    String failure = entry.failure();
    if (verdict != null) {
      take(verdict, now);
    } else if (sample != null) {
      state.incidents().sample(sample.incident(), sample.events());
    } else if (action != null && !entries.isOwn(entry)) {
      state.actions().copy(action);
    } else if (change != null && failure != null) {
      afterCommit.add(() -> answer(change, failure));
    } else if (change != null && !change.kind().isOnAction()) {
      String outcome = make(change, entries.isOwn(entry), now);
      afterCommit.add(() -> answer(change, outcome));
    } else if (change != null && parts.responds()) {
      String outcome = make(change, entries.isOwn(entry), now);
      flush();
      entries.answer(change, outcome);
    }
  }

  /** Returns why the change cannot be made, or empty text. */
  private String make(Change change, boolean own, Instant now) {
    try {
      state.apply(change, own, now);
      return "";
    } catch (UserError e) {
      return String.valueOf(e.getMessage());
    }
  }

  private CompletableFuture<Void> submit(Change change) {
    try {
      change.check();
    } catch (UserError e) {
      return CompletableFuture.failedFuture(e);
    }
    if (stopped.isDone() || submitted.size() >= MOST_WAITING_CHANGES) {
      return CompletableFuture.failedFuture(
          new UserError(
              stopped.isDone()
                  ? "the service is stopping"
                  : "too many changes are waiting; try again later"));
    }
    CompletableFuture<Void> made =
        submitted.computeIfAbsent(change, _ -> new CompletableFuture<>());
    hand(() -> {
      if (unsent.isPresent()) {
        unsent.get().add(change);
      } else {
        String outcome = make(change, true, Instant.now());
        afterCommit.add(() -> answer(change, outcome));
      }
    });
    return made.orTimeout(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)
        .exceptionallyCompose(failure -> {
          submitted.remove(change);
          return CompletableFuture.failedFuture(
              failure instanceof TimeoutException
                  ? new UserError(
                      "the change is waiting for the disk or the cluster, and will be tried when"
                          + " that is back; see \"netverdict status\"")
                  : failure);
        });
  }

  private void answer(Change change, String failure) {
    CompletableFuture<Void> made = submitted.remove(change);
    if (made != null && failure.isEmpty()) {
      made.complete(null);
    } else if (made != null) {
      made.completeExceptionally(new UserError(failure));
    }
  }

  /** On a responder's thread. It waits, so that a kill can repeat only the last thing it did. */
  private void record(List<Responses.Report> reports) {
    CompletableFuture<Void> saved = new CompletableFuture<>();
    hand(() -> {
      reports.forEach(report -> state.responses().report(report, Instant.now()));
      afterCommit.add(() -> saved.complete(null));
    });
    CompletableFuture.anyOf(saved, stopped).join();
  }

  private void hand(Runnable task) {
    tasks.add(task);
    LockSupport.unpark(thread);
  }
}
