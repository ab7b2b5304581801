package org.netverdict.routes.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.test.junit6.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Fault;
import org.netverdict.core.Results;
import org.netverdict.core.event.Tick;

class BatchRoutesTest extends CamelTestSupport {
  private final List<Integer> batchSizes = new ArrayList<>();
  private final List<Results> delivered = new ArrayList<>();
  private final Results results =
      new Results(
          List.of(), List.of(), List.of(new Fault(Instant.EPOCH, "rule", "host", "reason")));

  @Override
  protected RoutesBuilder createRouteBuilder() {
    return new BatchRoutes(
        events -> {
          batchSizes.add(events.size());
          return results;
        },
        delivered::add);
  }

  @Test
  void oneExchangeCarriesAWholeBatchToThePipelineAndItsResultsToTheOutputs() {
    template.sendBody(
        BatchRoutes.EVENTS,
        new BatchRoutes.Batch(Collections.nCopies(1000, new Tick(Instant.EPOCH))));
    assertThat(batchSizes).containsExactly(1000);
    assertThat(delivered).containsExactly(results);
  }
}
