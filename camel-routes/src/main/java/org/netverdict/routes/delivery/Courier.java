package org.netverdict.routes.delivery;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.output.DeadLetters;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.state.Backlog;
import org.netverdict.routes.Routes;
import org.netverdict.routes.Threads;

/**
 * Takes committed verdicts to one output, on a thread of its own, so that an output that is down
 * holds up no other. Its place is saved after each delivery, so only the last can be repeated.
 */
public final class Courier {
  private static final int BATCH = 2000;
  private static final int CHART_BATCH = 200;
  private static final Duration NAP = Duration.ofMillis(250);

  private interface Errand {
    void run() throws IOException;
  }

  private final OutputSettings settings;
  private final List<Depot<?>> depots;
  private final DeadLetters deadLetters;
  private final Consumer<String> log;
  private final Consumer<Errand> route;
  private final Allowance allowance;
  private final Thread thread;
  private final AtomicLong delivered = new AtomicLong();
  private final AtomicLong refused = new AtomicLong();
  private volatile String trouble = "";
  private volatile @Nullable Instant lastDelivery;
  private volatile boolean finishing;

  Courier(
      OutputSettings settings,
      List<Depot<?>> depots,
      Routes routes,
      DeadLetters deadLetters,
      Consumer<String> log) {
    this.settings = settings;
    this.depots = depots;
    this.deadLetters = deadLetters;
    this.log = message -> log.accept("output " + settings.name() + ": " + message);
    this.route =
        routes.addPersistent(
            "output-" + settings.name(), Errand.class, this::attempt, this::failed);
    this.allowance = new Allowance(settings.mostPerMinute(), System.nanoTime());
    this.thread = Threads.named("output " + settings.name()).newThread(this::work);
  }

  public OutputSettings settings() {
    return settings;
  }

  public long delivered() {
    return delivered.get();
  }

  public Optional<Instant> lastDelivery() {
    return Optional.ofNullable(lastDelivery);
  }

  public long refused() {
    return refused.get();
  }

  /** Returns how many verdicts it has yet to look at. */
  public long waiting() {
    return depots.stream().mapToLong(depot -> depot.verdicts().waiting()).sum();
  }

  /** Returns why the output cannot be reached, or empty text. */
  public String trouble() {
    return trouble;
  }

  void start() {
    thread.start();
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  void askToFinish() {
    finishing = true;
    wake();
  }

  /** Lets it deliver what is waiting, until the deadline at most, unless its output is down. */
  void awaitFinish(Instant deadline) {
    while (thread.isAlive() && trouble.isEmpty() && Instant.now().isBefore(deadline)) {
      Threads.join(thread, NAP);
    }
  }

  private void work() {
    try (Output output = settings.output()) {
      for (boolean last = false; !last; ) {
        last = finishing;
        while (depots.stream().anyMatch(this::deliverVerdicts)
            || depots.stream().anyMatch(depot -> deliverCharts(depot.charts(), output))) {
          last = finishing;
        }
        if (!last) {
          LockSupport.parkNanos(NAP.toNanos());
        }
      }
    } catch (IOException | RuntimeException e) {
      // Routes give up only when the service stops. What was not delivered waits in the state.
      if (!finishing) {
        failed(e);
      }
    } finally {
      depots.forEach(Depot::close);
    }
  }

  private <V> boolean deliverVerdicts(Depot<V> depot) {
    Backlog<V> verdicts = depot.verdicts();
    NavigableMap<Long, V> batch = peek(verdicts, verdicts.place(), BATCH);
    if (batch.isEmpty()) {
      return false;
    }
    if (settings.notifies()) {
      return notifyPeople(depot, batch);
    }
    send(batch.values().stream().map(depot.wanted()).flatMap(Optional::stream).toList());
    moveTo(verdicts, batch.lastKey() + 1);
    return true;
  }

  /** Sends each waiting verdict if the allowance covers them all, else one summary of them. */
  private <V> boolean notifyPeople(Depot<V> depot, NavigableMap<Long, V> first) {
    boolean limited = settings.mostPerMinute() > 0;
    int allowed = limited ? allowance.available(System.nanoTime()) : first.size();
    if (allowed == 0) {
      return false;
    }
    Backlog<V> verdicts = depot.verdicts();
    Map<Long, Verdict> few = new TreeMap<>();
    Summary summary = new Summary();
    long left = limited ? verdicts.waiting() : 0;
    long place = verdicts.place();
    for (NavigableMap<Long, V> batch = first; !batch.isEmpty(); ) {
      for (Map.Entry<Long, V> item : batch.entrySet()) {
        Verdict verdict = depot.wanted().apply(item.getValue()).orElse(null);
        if (verdict != null) {
          summary.add(verdict);
          if (few.size() <= allowed) {
            few.put(item.getKey(), verdict);
          }
        }
      }
      place = batch.lastKey() + 1;
      left -= batch.size();
      batch = left > 0 ? peek(verdicts, place, BATCH) : new TreeMap<>();
    }

    allowance.use(few.size());
    if (few.size() > allowed) {
      send(List.of(summary.toVerdict()));
    } else {
      for (Map.Entry<Long, Verdict> one : few.entrySet()) {
        send(List.of(one.getValue()));
        if (!moveTo(verdicts, one.getKey() + 1)) {
          return false;
        }
      }
    }
    moveTo(verdicts, place);
    return true;
  }

  private void send(List<Verdict> batch) {
    if (batch.isEmpty()) {
      return;
    }
    List<Output.Refusal> refusals = new ArrayList<>();
    route.accept(() -> refusals.addAll(settings.output().deliver(batch)));
    lastDelivery = Instant.now();
    delivered.addAndGet(batch.size() - refusals.size());
    if (!refusals.isEmpty()) {
      List<DeadLetter> letters =
          refusals.stream()
              .map(refusal -> DeadLetter.of(settings.name(), refusal, Instant.now()))
              .toList();
      route.accept(() -> deadLetters.keep(letters));
      refused.addAndGet(refusals.size());
      log.accept(
          "refused %s: %s (see \"netverdict dead-letters list\")"
              .formatted(Words.count(refusals.size(), "verdict"), refusals.get(0).reason()));
    }
  }

  private boolean deliverCharts(Backlog<SharedResults.Points> charts, Output output) {
    NavigableMap<Long, SharedResults.Points> batch = peek(charts, charts.place(), CHART_BATCH);
    if (batch.isEmpty()) {
      return false;
    }
    List<SeriesPoint> points =
        batch.values().stream().flatMap(some -> some.points().stream()).toList();
    route.accept(() -> output.chart(points));
    moveTo(charts, batch.lastKey() + 1);
    return true;
  }

  private <V> NavigableMap<Long, V> peek(Backlog<V> reader, long from, int most) {
    NavigableMap<Long, V> items = new TreeMap<>();
    route.accept(() -> items.putAll(reader.peek(from, most)));
    return items;
  }

  private boolean moveTo(Backlog<?> backlog, long number) {
    AtomicBoolean durable = new AtomicBoolean();
    route.accept(() -> durable.set(backlog.moveTo(number)));
    return durable.get();
  }

  private void attempt(Errand errand) throws IOException {
    errand.run();
    if (!trouble.isEmpty()) {
      trouble = "";
      log.accept("working again");
    }
  }

  private void failed(Exception failure) {
    boolean worded = failure instanceof IOException || failure instanceof UserError;
    String reason = worded ? String.valueOf(failure.getMessage()) : failure.toString();
    if (trouble.isEmpty()) {
      log.accept(reason.replaceFirst("\\.$", "") + "; its verdicts wait on disk");
    }
    trouble = reason;
  }
}
