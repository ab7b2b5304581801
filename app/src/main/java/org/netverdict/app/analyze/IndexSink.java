package org.netverdict.app.analyze;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.netverdict.app.Terminal;
import org.netverdict.connectors.elasticsearch.ElasticsearchClient;
import org.netverdict.connectors.elasticsearch.ElasticsearchOutput;
import org.netverdict.core.Results;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;

/** Indexes a run's verdicts and chart points, in bulk, while the next are being judged. */
final class IndexSink implements Sink {
  private static final int BULK = 2000;

  /** With one, the server would be idle while the next is being encoded. */
  private static final int BULKS_AT_ONCE = 2;

  private final Output output;
  private final Terminal terminal;
  private Results held = Results.empty();
  private final Queue<CompletableFuture<List<Output.Refusal>>> sending = new ArrayDeque<>();
  private long refused;

  IndexSink(ElasticsearchClient cluster, Terminal terminal) {
    this.output = new ElasticsearchOutput(cluster);
    this.terminal = terminal;
    try {
      output.check();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void accept(Results results) {
    for (Verdict verdict : results.verdicts()) {
      held.verdicts().add(verdict);
      sendIfFull();
    }
    for (SeriesPoint point : results.points()) {
      held.points().add(point);
      sendIfFull();
    }
  }

  @Override
  public boolean lostAny() {
    return refused > 0;
  }

  @Override
  public void close() {
    try (output) {
      send();
      while (!sending.isEmpty()) {
        awaitOldest();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void sendIfFull() {
    if (held.verdicts().size() + held.points().size() >= BULK) {
      send();
    }
  }

  private void send() {
    if (sending.size() == BULKS_AT_ONCE) {
      awaitOldest();
    }
    Results batch = held;
    held = Results.empty();
    sending.add(
        CompletableFuture.supplyAsync(() -> {
          try {
            output.chart(batch.points());
            return output.deliver(batch.verdicts());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }));
  }

  private void awaitOldest() {
    try {
      for (Output.Refusal refusal : sending.element().join()) {
        refused++;
        terminal.error(
            "Elasticsearch refused the verdict on "
                + refusal.verdict().subject()
                + " at "
                + refusal.verdict().time()
                + ": "
                + refusal.reason());
      }
      sending.remove();
    } catch (CompletionException e) {
      throw new UserError(
          e.getCause() instanceof UncheckedIOException io
              ? UserError.reason(requireNonNull(io.getCause()))
              : e.toString(),
          e);
    }
  }
}
