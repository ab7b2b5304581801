package org.netverdict.routes.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.output.DeadLetters;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.output.SharedResults.Points;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.Spool;
import org.netverdict.core.state.State;
import org.netverdict.routes.EntryNames;
import org.netverdict.routes.Routes;

/**
 * The verdicts and chart points that outputs have yet to take. They are committed together with the
 * state that they came from, and only then delivered. For the service's thread.
 */
public final class Outbox {
  private static final long MOST_VERDICTS = 5_000_000;
  private static final long MOST_CHART_BATCHES = 1_000_000;
  private static final Duration LONGEST_FINISH = Duration.ofSeconds(5);

  /** A verdict for every output that wants it or, if it is a replay, for one. */
  record QueuedVerdict(Verdict verdict, @Nullable String onlyFor) {
    Optional<Verdict> verdictFor(String storedName, VerdictFilter filter) {
      boolean wanted = onlyFor == null ? filter.wants(verdict) : onlyFor.equals(storedName);
      return wanted ? Optional.of(verdict) : Optional.empty();
    }
  }

  private final Spool<QueuedVerdict> verdicts;
  private final Spool<Points> charts;
  private final List<OutputWorker> workers = new ArrayList<>();
  private final Map<String, String> storedNames;
  private final Map<String, Long> totals = new TreeMap<>();

  public Outbox(
      List<OutputSettings> outputs,
      Optional<SharedResults> shared,
      DurableStorage storage,
      State state,
      Routes routes,
      DeadLetters deadLetters,
      Consumer<String> log) {
    this(
        outputs, shared, storage, state, routes, (OutputRoutes.RefusalSink) deadLetters::keep, log);
  }

  /**
   * Makes the outbox of a run that ends. It logs nothing: {@link #awaitRoom} and {@link #drain}
   * throw an output's failure.
   *
   * @param refused takes each verdict that an output refuses, on that output's thread
   */
  public Outbox(
      List<OutputSettings> outputs,
      DurableStorage storage,
      State state,
      Routes routes,
      Consumer<DeadLetter> refused) {
    this(
        outputs,
        Optional.empty(),
        storage,
        state,
        routes,
        letters -> letters.forEach(refused),
        _ -> {});
  }

  private Outbox(
      List<OutputSettings> outputs,
      Optional<SharedResults> shared,
      DurableStorage storage,
      State state,
      Routes routes,
      OutputRoutes.RefusalSink deadLetters,
      Consumer<String> log) {
    verdicts = new Spool<>("outbox", 2, QueuedVerdict.class, storage, state);
    charts = new Spool<>("charts", 1, Points.class, storage, state);
    Map<String, String> addresses = new LinkedHashMap<>();
    outputs.forEach(output -> addresses.put(output.name(), output.address()));
    storedNames =
        EntryNames.assign(
            "output", "; any verdicts that waited for it are dropped", addresses, state, log);
    for (OutputSettings output : outputs) {
      String name = output.name();
      String stored = requireNonNull(storedNames.get(name));
      List<DeliverySource<?>> sources = new ArrayList<>();
      sources.add(
          new DeliverySource<>(
              verdicts.reader(stored),
              queued -> queued.verdictFor(stored, output.filter()),
              charts.reader(stored)));
      // The members of a cluster agree on the configured name alone.
      shared.ifPresent(cluster ->
          sources.add(
              new DeliverySource<>(
                  cluster.verdicts(name),
                  verdict -> Optional.of(verdict).filter(output.filter()::wants),
                  cluster.charts(name))));
      workers.add(new OutputWorker(output, sources, routes, deadLetters, log));
    }
  }

  public void start() {
    workers.forEach(OutputWorker::start);
  }

  public void add(Results results) {
    for (Verdict verdict : results.verdicts()) {
      if (!verdict.quiet()) {
        totals.merge(verdict.analysis(), 1L, Long::sum);
      }
      if (workers.stream().anyMatch(worker -> worker.settings().filter().wants(verdict))) {
        verdicts.add(new QueuedVerdict(verdict, null));
      }
    }
    // Charts must never be what fills the disk while an output is down.
    if (!results.points().isEmpty() && charts.size() < MOST_CHART_BATCHES) {
      charts.add(new Points(results.points()));
    }
  }

  /** Queues a verdict for one output again. Returns false if there is no such output. */
  public boolean replay(String output, Verdict verdict) {
    String stored = storedNames.getOrDefault(output, output);
    boolean known = storedNames.containsValue(stored);
    if (known) {
      verdicts.add(new QueuedVerdict(verdict, stored));
    }
    return known;
  }

  /** Tells whether so much is waiting that reading has to pause. */
  public boolean isFull() {
    return verdicts.size() >= MOST_VERDICTS;
  }

  public boolean hasUncommittedVerdicts() {
    return verdicts.hasUncommitted();
  }

  /** Tells whether a checkpoint would have anything to do here. */
  public boolean hasChanges() {
    return charts.hasUncommitted() || charts.hasUsedItems() || verdicts.hasUsedItems();
  }

  public void removeDelivered() {
    verdicts.removeUsedItems();
    charts.removeUsedItems();
  }

  public void committed() {
    verdicts.committed();
    charts.committed();
    workers.forEach(OutputWorker::wake);
  }

  public List<OutputWorker> workers() {
    return workers;
  }

  /** Returns how many verdicts each analysis has given since the start, quiet ones apart. */
  public Map<String, Long> totals() {
    return new TreeMap<>(totals);
  }

  /**
   * Waits until no output has more than so many committed verdicts, or batches of chart points,
   * left to take.
   *
   * @throws UserError as soon as one has failed; then {@link #finish} is still to be called
   */
  public void awaitRoom(long most) {
    workers.forEach(worker -> worker.awaitRoom(most));
  }

  /**
   * Waits, for as long as it takes, until the outputs have taken all that is committed and closed.
   *
   * @throws UserError as soon as one has failed; then {@link #finish} is still to be called
   */
  public void drain() {
    awaitRoom(0);
    workers.forEach(OutputWorker::askToFinish);
    workers.forEach(OutputWorker::awaitClosed);
  }

  /** Gives the outputs that work a few seconds to take what is waiting. */
  public void finish() {
    Instant deadline = Instant.now().plus(LONGEST_FINISH);
    workers.forEach(OutputWorker::askToFinish);
    workers.forEach(worker -> worker.awaitFinish(deadline));
  }
}
