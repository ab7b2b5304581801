package org.netverdict.routes.delivery;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.state.Backlog;
import org.netverdict.routes.Routes;
import org.netverdict.routes.Threads;

/**
 * Feeds one output's routes with committed verdicts, on a thread of its own, so that an output that
 * is down holds up no other. Its place is saved after each delivery, so only the last can be
 * repeated.
 */
public final class OutputWorker {
  private static final int BATCH = 2000;
  private static final int CHART_BATCH = 200;
  private static final Duration NAP = Duration.ofMillis(250);
  private static final Duration DRAIN_NAP = Duration.ofMillis(2);
  private static final Duration AFTER_CHART_FAILURE = Duration.ofSeconds(5);

  private final OutputSettings settings;
  private final List<DeliverySource<?>> sources;
  private final OutputAccount account;
  private final Consumer<OutputRoutes.VerdictBatch> verdictRoute;
  private final Consumer<SharedResults.Points> chartRoute;
  private final Routes routes;
  private final TokenBucket tokens;
  private final Thread thread;
  private long chartsDue = System.nanoTime();
  private volatile boolean finishing;

  OutputWorker(
      OutputSettings settings,
      List<DeliverySource<?>> sources,
      Routes routes,
      OutputRoutes.RefusalSink deadLetters,
      Consumer<String> log) {
    this.settings = settings;
    this.sources = sources;
    this.account = new OutputAccount(settings.name(), log);
    OutputRoutes own = new OutputRoutes(settings, deadLetters, account);
    this.routes = routes;
    routes.add(own);
    this.verdictRoute = routes.entrance(own.verdicts());
    this.chartRoute = routes.entrance(own.charts());
    this.tokens = new TokenBucket(settings.mostPerMinute(), System.nanoTime());
    this.thread = Threads.named("output " + settings.name()).newThread(this::work);
  }

  public OutputSettings settings() {
    return settings;
  }

  public long delivered() {
    return account.delivered();
  }

  public Optional<Instant> lastDelivery() {
    return account.lastDelivery();
  }

  public long refused() {
    return account.refused();
  }

  /** Returns how many verdicts it has yet to look at. */
  public long waiting() {
    return sources.stream().mapToLong(source -> source.verdicts().waiting()).sum();
  }

  /** Returns why the output takes nothing, or empty text. */
  public String trouble() {
    return account.trouble();
  }

  /** Returns what goes wrong although verdicts are delivered, or empty text. */
  public String warning() {
    return account.warning();
  }

  void start() {
    thread.start();
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  void awaitRoom(long most) {
    while (waiting() > most
        || sources.stream().anyMatch(source -> source.charts().waiting() > most)) {
      boolean alive = thread.isAlive();
      throwIfFailed();
      if (!alive) {
        throw new IllegalStateException(settings + " has stopped");
      }
      Threads.join(thread, DRAIN_NAP);
    }
  }

  void awaitClosed() {
    while (thread.isAlive()) {
      Threads.join(thread, NAP);
    }
    throwIfFailed();
  }

  private void throwIfFailed() {
    String trouble = trouble();
    if (!trouble.isEmpty()) {
      throw new UserError(trouble);
    }
  }

  void askToFinish() {
    finishing = true;
    wake();
  }

  /** Lets it deliver what is waiting, until the deadline at most, unless its output is down. */
  void awaitFinish(Instant deadline) {
    while (thread.isAlive() && trouble().isEmpty() && Instant.now().isBefore(deadline)) {
      Threads.join(thread, NAP);
    }
  }

  private void work() {
    try (Output _ = settings.output()) {
      for (boolean last = false; !last; ) {
        last = isEnding();
        while (sources.stream().anyMatch(this::deliverVerdicts)
            || sources.stream().anyMatch(source -> deliverCharts(source.charts()))) {
          last = finishing;
        }
        if (!last) {
          LockSupport.parkNanos(NAP.toNanos());
        }
      }
    } catch (RejectedExecutionException _) {
      // The routes have stopped. What was not delivered waits in the state.
    } catch (IOException | RuntimeException e) {
      account.failed(e);
      if (!isEnding()) {
        throw new IllegalStateException(e);
      }
    } finally {
      sources.forEach(DeliverySource::close);
    }
  }

  private <V> boolean deliverVerdicts(DeliverySource<V> source) {
    if (settings.notifies()) {
      return notify(source);
    }
    Backlog<V> backlog = source.verdicts();
    NavigableMap<Long, V> batch = persist(() -> backlog.peek(backlog.place(), BATCH));
    if (batch.isEmpty()) {
      return false;
    }
    send(batch.values().stream().map(source.wanted()).flatMap(Optional::stream).toList());
    persist(() -> backlog.moveTo(batch.lastKey() + 1));
    return true;
  }

  private <V> boolean notify(DeliverySource<V> source) {
    boolean limited = settings.mostPerMinute() > 0;
    int allowed = limited ? tokens.available(System.nanoTime()) : BATCH;
    if (allowed <= 0) {
      return false;
    }
    Backlog<V> backlog = source.verdicts();
    NotificationPlan plan =
        new NotificationPlan(allowed, limited && settings.output().isReadByPeople());
    long left = backlog.waiting();
    long start = backlog.place();
    long end = start;
    do {
      long from = end;
      NavigableMap<Long, V> batch = persist(() -> backlog.peek(from, BATCH));
      left = batch.isEmpty() ? 0 : left - batch.size();
      for (Map.Entry<Long, V> item : batch.entrySet()) {
        Verdict verdict = source.wanted().apply(item.getValue()).orElse(null);
        if (verdict != null && !plan.add(item.getKey(), verdict)) {
          left = 0;
          break;
        }
        end = item.getKey() + 1;
      }
    } while (left > 0);
    long place = start;
    for (NotificationPlan.Notification next : plan.notifications()) {
      send(List.of(next.verdict()));
      tokens.use();
      if (next.handledBelow() > place) {
        place = next.handledBelow();
        if (!persist(() -> backlog.moveTo(next.handledBelow()))) {
          return false;
        }
      }
    }
    long reached = end;
    return reached == place ? place > start : persist(() -> backlog.moveTo(reached));
  }

  private void send(List<Verdict> verdicts) {
    if (!verdicts.isEmpty()) {
      verdictRoute.accept(new OutputRoutes.VerdictBatch(verdicts));
    }
  }

  private boolean deliverCharts(Backlog<SharedResults.Points> charts) {
    if (System.nanoTime() - chartsDue < 0) {
      return false;
    }
    NavigableMap<Long, SharedResults.Points> batch =
        persist(() -> charts.peek(charts.place(), CHART_BATCH));
    if (batch.isEmpty()) {
      return false;
    }
    try {
      chartRoute.accept(
          new SharedResults.Points(
              batch.values().stream().flatMap(some -> some.points().stream()).toList()));
    } catch (RuntimeException e) {
      account.charted(e);
      chartsDue = System.nanoTime() + AFTER_CHART_FAILURE.toNanos();
      return false;
    }
    account.charted(null);
    persist(() -> charts.moveTo(batch.lastKey() + 1));
    return true;
  }

  private boolean isEnding() {
    return finishing || !routes.camel().isStarted();
  }

  /** Repeats a call on a backlog, whose disk or broker may be out of order for a while. */
  private <T> T persist(Supplier<T> call) {
    while (true) {
      try {
        T result = call.get();
        account.works();
        return result;
      } catch (RuntimeException e) {
        if (isEnding()) {
          throw e;
        }
        account.failed(e);
        LockSupport.parkNanos(NAP.toNanos());
      }
    }
  }
}
