package org.netverdict.routes.delivery;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.output.Output;

/** The counts and trouble of one output. Its worker writes them; any thread may read them. */
final class OutputAccount {
  private final Consumer<String> log;
  private final AtomicLong delivered = new AtomicLong();
  private final AtomicLong refused = new AtomicLong();
  private volatile @Nullable Instant lastDelivery;
  private volatile String trouble = "";
  private volatile String chartTrouble = "";
  private volatile String warning = "";

  OutputAccount(String name, Consumer<String> log) {
    this.log = message -> log.accept("output " + name + ": " + message);
  }

  void delivered(int verdicts, String newWarning) {
    lastDelivery = Instant.now();
    delivered.addAndGet(verdicts);
    works();
    if (!newWarning.isEmpty() && !newWarning.equals(warning)) {
      log.accept(newWarning);
    }
    warning = newWarning;
  }

  long delivered() {
    return delivered.get();
  }

  void refused(List<Output.Refusal> refusals) {
    refused.addAndGet(refusals.size());
    log.accept(
        "refused %s: %s (see \"netverdict dead-letters list\")"
            .formatted(Words.count(refusals.size(), "verdict"), refusals.getFirst().reason()));
  }

  long refused() {
    return refused.get();
  }

  void works() {
    if (!trouble.isEmpty()) {
      trouble = "";
      log.accept("working again");
    }
  }

  void failed(Exception failure) {
    String reason = reason(failure);
    if (trouble.isEmpty()) {
      log.accept(reason.replaceFirst("\\.$", "") + "; its verdicts wait on disk");
    }
    trouble = reason;
  }

  /** Takes the failure of the last chart points, or null if they were delivered. */
  void charted(@Nullable Exception failure) {
    if (failure != null && chartTrouble.isEmpty()) {
      log.accept(reason(failure) + "; its chart points wait on disk");
    }
    chartTrouble = failure == null ? "" : reason(failure);
  }

  Optional<Instant> lastDelivery() {
    return Optional.ofNullable(lastDelivery);
  }

  String trouble() {
    return trouble.isEmpty() ? chartTrouble : trouble;
  }

  String warning() {
    return warning;
  }

  private static String reason(Exception failure) {
    Throwable cause = failure instanceof UncheckedIOException io ? io.getCause() : failure;
    return cause instanceof IOException || cause instanceof UserError
        ? String.valueOf(cause.getMessage())
        : failure.toString();
  }
}
