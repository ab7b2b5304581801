package org.netverdict.routes.service;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.netverdict.core.output.DeadLetters;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.input.FileReaders;
import org.netverdict.routes.input.InputSettings;
import org.netverdict.routes.workflow.WorkflowParts;

/**
 * All that a service is made of. The service closes the transports and outputs, and nothing else.
 *
 * @param state on the storage; it holds the state of both kinds of judging
 * @param health judges the service's reports on itself, by the wall clock and apart from the events
 * @param shared what a cluster has for the outputs, beside this service's own results
 * @param mergeWait how long an event waits for those of a lagging input
 * @param log takes one line for the operator; thread-safe
 */
public record Parts(
    List<InputSettings> inputs,
    List<OutputSettings> outputs,
    Path stateFolder,
    DurableStorage storage,
    State state,
    Judging events,
    Judging health,
    DeadLetters deadLetters,
    FileReaders files,
    List<Orders> orders,
    WorkflowParts workflow,
    Optional<SharedResults> shared,
    Duration mergeWait,
    Consumer<String> log) {

  Map<String, Long> evictions() {
    Map<String, Long> all = new TreeMap<>(state.evictions());
    events.evictions().forEach((store, count) -> all.merge(store, count, Long::sum));
    return all;
  }
}
