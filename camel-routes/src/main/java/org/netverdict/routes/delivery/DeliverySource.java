package org.netverdict.routes.delivery;

import java.util.Optional;
import java.util.function.Function;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.state.Backlog;

/**
 * Verdicts and chart points that a worker has to deliver, from one source.
 *
 * @param wanted gives an item's verdict, if that is for the worker's output
 */
record DeliverySource<V>(
    Backlog<V> verdicts,
    Function<V, Optional<Verdict>> wanted,
    Backlog<SharedResults.Points> charts) {

  void close() {
    verdicts.close();
    charts.close();
  }
}
