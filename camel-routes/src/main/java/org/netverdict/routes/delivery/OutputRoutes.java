package org.netverdict.routes.delivery;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.builder.RouteBuilder;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.SharedResults;

/** The routes of one output. Its {@link OutputWorker} sends them what is waiting in the outbox. */
final class OutputRoutes extends RouteBuilder {
  private static final Duration FIRST_RETRY = Duration.ofMillis(250);
  private static final Duration LONGEST_RETRY = Duration.ofSeconds(8);
  private static final Duration LONGEST_ASKED_PAUSE = Duration.ofHours(1);

  /** Verdicts that are delivered together. */
  record VerdictBatch(List<Verdict> verdicts) {}

  /** Where refused verdicts go. */
  interface RefusalSink {
    void keep(List<DeadLetter> letters) throws IOException;
  }

  private record RefusedBatch(List<Output.Refusal> refusals) {}

  private final String name;
  private final Output output;
  private final RefusalSink deadLetters;
  private final OutputAccount account;

  OutputRoutes(OutputSettings settings, RefusalSink deadLetters, OutputAccount account) {
    this.name = settings.name();
    this.output = settings.output();
    this.deadLetters = deadLetters;
    this.account = account;
  }

  /** Takes a {@link VerdictBatch}, and fails only when Camel stops. */
  String verdicts() {
    return "direct:output-" + name;
  }

  /**
   * Takes {@link SharedResults.Points}, and tries once, since verdicts must not wait for charts.
   */
  String charts() {
    return "direct:charts-" + name;
  }

  @Override
  public void configure() {
    errorHandler(
        defaultErrorHandler()
            .maximumRedeliveries(-1)
            .allowRedeliveryWhileStopping(false)
            .redeliveryDelay(FIRST_RETRY.toMillis())
            .useExponentialBackOff()
            .maximumRedeliveryDelay(LONGEST_RETRY.toMillis())
            .onExceptionOccurred(this::noteFailure));

    from(verdicts())
        .routeId("output-" + name)
        .process(this::deliver)
        .id("deliver-" + name)
        .filter(body().isInstanceOf(RefusedBatch.class))
        .process(this::keepDeadLetters)
        .id("keep-refused-" + name);

    from(charts())
        .routeId("charts-" + name)
        .errorHandler(noErrorHandler())
        .process()
        .body(SharedResults.Points.class, this::chart);
  }

  private void deliver(Exchange exchange) throws IOException, InvalidPayloadException {
    List<Verdict> verdicts = exchange.getIn().getMandatoryBody(VerdictBatch.class).verdicts();
    List<Output.Refusal> refusals = output.deliver(verdicts);
    account.delivered(verdicts.size() - refusals.size(), output.warning());
    if (!refusals.isEmpty()) {
      exchange.getIn().setBody(new RefusedBatch(refusals));
    }
  }

  private void keepDeadLetters(Exchange exchange) throws IOException, InvalidPayloadException {
    List<Output.Refusal> refusals =
        exchange.getIn().getMandatoryBody(RefusedBatch.class).refusals();
    Instant now = Instant.now();
    deadLetters.keep(refusals.stream().map(refusal -> DeadLetter.of(name, refusal, now)).toList());
    account.refused(refusals);
  }

  private void chart(SharedResults.Points batch) {
    try {
      output.chart(batch.points());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void noteFailure(Exchange exchange) {
    Exception failure = requireNonNull(exchange.getException());
    if (failure.getCause() instanceof Error) {
      exchange.getExchangeExtension().setRedeliveryExhausted(true);
      return;
    }
    account.failed(failure);
    // Camel would chain each failure of a long outage to the next.
    exchange.removeProperty(Exchange.EXCEPTION_CAUGHT);

    if (failure instanceof Output.RetryLater asked) {
      long millis =
          Math.clamp(
              asked.pause().toMillis(), FIRST_RETRY.toMillis(), LONGEST_ASKED_PAUSE.toMillis());
      exchange.getIn().setHeader(Exchange.REDELIVERY_DELAY, millis);
    }
  }
}
