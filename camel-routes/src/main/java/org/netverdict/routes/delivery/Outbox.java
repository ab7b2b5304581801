package org.netverdict.routes.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Results;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.DeadLetters;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.output.SharedResults.Points;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.Spool;
import org.netverdict.core.state.State;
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
  record Parcel(Verdict verdict, @Nullable String onlyFor) {
    Optional<Verdict> verdictFor(OutputSettings output) {
      boolean wanted = onlyFor == null ? output.wants(verdict) : onlyFor.equals(output.name());
      return wanted ? Optional.of(verdict) : Optional.empty();
    }
  }

  private final Spool<Parcel> verdicts;
  private final Spool<Points> charts;
  private final List<Courier> couriers = new ArrayList<>();
  private final Map<String, Long> totals = new TreeMap<>();

  public Outbox(
      List<OutputSettings> outputs,
      Optional<SharedResults> shared,
      DurableStorage storage,
      State state,
      Routes routes,
      DeadLetters deadLetters,
      Consumer<String> log) {
    verdicts = new Spool<>("outbox", 2, Parcel.class, storage, state);
    charts = new Spool<>("charts", 1, Points.class, storage, state);
    for (OutputSettings output : outputs) {
      String name = output.name();
      List<Depot<?>> depots = new ArrayList<>();
      depots.add(
          new Depot<>(
              verdicts.reader(name), parcel -> parcel.verdictFor(output), charts.reader(name)));
      shared.ifPresent(cluster ->
          depots.add(
              new Depot<>(
                  cluster.verdicts(name),
                  verdict -> Optional.of(verdict).filter(output::wants),
                  cluster.charts(name))));
      couriers.add(new Courier(output, depots, routes, deadLetters, log));
    }
  }

  public void start() {
    couriers.forEach(Courier::start);
  }

  public void add(Results results) {
    for (Verdict verdict : results.verdicts()) {
      if (!verdict.quiet()) {
        totals.merge(verdict.analysis(), 1L, Long::sum);
      }
      if (couriers.stream().anyMatch(courier -> courier.settings().wants(verdict))) {
        verdicts.add(new Parcel(verdict, null));
      }
    }
    // Charts must never be what fills the disk while an output is down.
    if (!results.points().isEmpty() && charts.size() < MOST_CHART_BATCHES) {
      charts.add(new Points(results.points()));
    }
  }

  /** Queues a verdict for one output again. Returns false if there is no such output. */
  public boolean replay(String output, Verdict verdict) {
    boolean known = couriers.stream().anyMatch(courier -> courier.settings().name().equals(output));
    if (known) {
      verdicts.add(new Parcel(verdict, output));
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
    couriers.forEach(Courier::wake);
  }

  public List<Courier> couriers() {
    return couriers;
  }

  /** Returns how many verdicts each analysis has given since the start, quiet ones apart. */
  public Map<String, Long> totals() {
    return new TreeMap<>(totals);
  }

  /** Gives the outputs that work a few seconds to take what is waiting. */
  public void finish() {
    Instant deadline = Instant.now().plus(LONGEST_FINISH);
    couriers.forEach(Courier::askToFinish);
    couriers.forEach(courier -> courier.awaitFinish(deadline));
  }
}
