package org.netverdict.routes.workflow;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.camel.builder.RouteBuilder;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Action;
import org.netverdict.core.output.Output;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.playbook.Responses;
import org.netverdict.core.playbook.TemplateValues;
import org.netverdict.core.workflow.WorkflowState;
import org.netverdict.routes.Routes;
import org.netverdict.routes.Threads;
import org.netverdict.routes.delivery.TokenBucket;
import org.netverdict.routes.service.Status;

/**
 * Has one responder carry out what is committed, on a thread of its own, so that one that is down
 * holds up no other.
 */
final class ResponderWorker {
  private static final Duration NAP = Duration.ofMillis(200);
  private static final Duration BETWEEN_RECONCILIATIONS = Duration.ofSeconds(10);
  private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
  private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);
  private static final Duration LONGEST_ASKED_PAUSE = Duration.ofHours(1);

  /** The body of an exchange on the responder's route. */
  private interface Call {
    void make() throws IOException;
  }

  private final ResponderSettings settings;
  private final WorkflowState state;
  private final Consumer<List<Responses.Report>> reports;
  private final Consumer<String> log;
  private final Consumer<Call> route;
  private final TokenBucket tokens;
  private final Thread thread;
  private final AtomicLong carriedOut = new AtomicLong();
  private volatile List<PlannedAction> work = List.of();
  private volatile long lastSuccess;
  private long workRevision = -1;
  private List<String> tried = List.of();
  private Instant due = Instant.MIN;
  private Duration retry = FIRST_RETRY;
  private volatile String trouble = "";
  private volatile boolean stopping;

  /** Takes what records reports, and returns once they are committed. */
  ResponderWorker(
      ResponderSettings settings,
      WorkflowState state,
      Routes routes,
      Consumer<List<Responses.Report>> reports,
      Consumer<String> log) {
    this.settings = settings;
    this.state = state;
    this.reports =
        reports.andThen(made ->
            carriedOut.addAndGet(
                made.stream().filter(report -> report.trouble().isEmpty()).count()));
    this.log = log;
    this.tokens = new TokenBucket(settings.mostPerMinute(), System.nanoTime());
    this.thread = Threads.named(settings.toString()).newThread(this::work);
    String uri = "direct:responder-" + settings.name();
    routes.add(
        new RouteBuilder() {
          @Override
          public void configure() {
            from(uri)
                .routeId("responder-" + settings.name())
                .errorHandler(noErrorHandler())
                .process(exchange -> exchange.getIn().getMandatoryBody(Call.class).make());
          }
        });
    this.route = routes.entrance(uri);
  }

  void start() {
    thread.start();
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  void askToStop() {
    stopping = true;
    wake();
  }

  void awaitStop(Duration longest) {
    Threads.join(thread, longest);
    thread.interrupt();
  }

  /** Returns its figures in the shape of an output's. Any thread may ask. */
  Status.OfOutput status() {
    return new Status.OfOutput(
        settings.name(),
        settings.kind().key() + " responder",
        carriedOut.get(),
        0,
        work.stream().filter(planned -> planned.action().pending()).count(),
        0,
        lastSuccess,
        trouble,
        "");
  }

  private void work() {
    try (Responder responder = settings.responder()) {
      while (!stopping) {
        long revision = state.actions().revision();
        if (revision != workRevision) {
          workRevision = revision;
          work = state.actions().workOf(settings.name());
        }
        boolean busy =
            switch (responder) {
              case Responder.Enforcer enforcer -> reconcile(enforcer, Instant.now());
              case Responder.Receiver receiver -> sendNext(receiver, Instant.now());
            };
        if (!busy) {
          LockSupport.parkNanos(NAP.toNanos());
        }
      }
    }
  }

  /** A block ends at its time even if the service's thread is stuck. */
  private boolean reconcile(Responder.Enforcer enforcer, Instant now) {

    List<String> wanted =
        work.stream()
            .map(planned -> planned.id() + planned.version() + planned.isInForce(now))
            .toList();
    if (wanted.equals(tried) && now.isBefore(due)) {
      return false;
    }
    tried = wanted;
    if (attempt(() -> enforcer.reconcile(work, now)) == null) {
      due = Instant.now().plus(BETWEEN_RECONCILIATIONS);
    }
    List<Responses.Report> news =
        work.stream()
            .filter(planned ->
                planned.action().pending()
                    && (trouble.isEmpty() || !trouble.equals(planned.action().trouble())))
            .map(planned ->
                new Responses.Report(planned.id(), planned.version(), "", trouble, false))
            .toList();
    if (!news.isEmpty()) {
      reports.accept(news);
    }
    return true;
  }

  /** Blocks go before messages, the worst message before others, and what has failed goes last. */
  private boolean sendNext(Responder.Receiver receiver, Instant now) {
    boolean room = tokens.available(System.nanoTime()) > 0;
    PlannedAction next =
        work.stream()
            .filter(
                planned -> planned.action().pending() && (room || planned.action().kind().blocks()))
            .min(
                Comparator.comparing(
                        (PlannedAction planned) -> !planned.action().trouble().isEmpty())
                    .thenComparingInt(planned ->
                        Optional.ofNullable(planned.verdict())
                            .map(verdict -> -verdict.severity().score())
                            .orElse(Integer.MIN_VALUE)))
            .orElse(null);
    if (next == null || now.isBefore(due)) {
      return false;
    }
    Responder.Phase phase = phaseOf(next);
    AtomicReference<String> reference = new AtomicReference<>("");
    IOException failure = null;
    if (phase != null) {
      if (!next.action().kind().blocks()) {
        tokens.use();
      }
      failure =
          attempt(() ->
              reference.set(
                  receiver.send(phase, next, TemplateValues.of(next, state.incidents().view()))));
    }
    // A message whose case was over before it went out has its end still to come.
    boolean behind = phase == Responder.Phase.BEGIN && !next.status().isLive() && failure == null;
    reports.accept(
        List.of(
            new Responses.Report(
                next.id(),
                next.version() - (behind ? 1 : 0),
                requireNonNull(reference.get()),
                failure == null ? "" : UserError.reason(failure),
                failure instanceof Responder.Refusal)));
    return true;
  }

  private static Responder.@Nullable Phase phaseOf(PlannedAction planned) {
    Action.Kind kind = planned.action().kind();
    if (planned.status().isLive()) {
      return planned.started() ? Responder.Phase.UPDATE : Responder.Phase.BEGIN;
    }
    if (kind.isMessage() && !planned.started()) {
      return planned.status() == Action.Status.DONE ? Responder.Phase.BEGIN : null;
    }
    // A block's beginning may have gone out just before a kill.
    return kind.blocks() || (kind.isMessage() && planned.status() != Action.Status.EXPIRED)
        ? Responder.Phase.END
        : null;
  }

  /** Returns the failure, if there is one, and then sets when to try again. */
  private @Nullable IOException attempt(Call call) {
    IOException failure;
    try {
      route.accept(call);
      setTrouble("");
      lastSuccess = System.currentTimeMillis();
      retry = FIRST_RETRY;
      return null;
    } catch (UncheckedIOException e) {
      failure = requireNonNull(e.getCause());
    } catch (RuntimeException e) {
      failure =
          new IOException(
              e instanceof UserError
                  ? e.getMessage()
                  : "internal error: " + e.getClass().getSimpleName(),
              e);
    }
    if (failure instanceof Responder.Refusal) {
      log.accept(settings + ": " + UserError.reason(failure));
      return failure;
    }
    setTrouble(UserError.reason(failure));
    Duration asked = failure instanceof Output.RetryLater later ? later.pause() : retry;
    due =
        Instant.now()
            .plusMillis(
                Math.clamp(
                    asked.toMillis(), FIRST_RETRY.toMillis(), LONGEST_ASKED_PAUSE.toMillis()));
    retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
    return failure;
  }

  private void setTrouble(String reason) {
    if (!reason.equals(trouble) && !stopping) {
      log.accept(settings + (reason.isEmpty() ? " works again" : ": " + reason + "; trying again"));
    }
    trouble = reason;
  }
}
