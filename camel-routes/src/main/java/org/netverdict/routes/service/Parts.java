package org.netverdict.routes.service;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.output.DeadLetters;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.input.FileReaders;
import org.netverdict.routes.input.InputSettings;

/**
 * All that a service is made of. The service closes the transports and outputs, and nothing else.
 *
 * @param state on the storage; it holds the state of both kinds of judging
 * @param health judges the service's reports on itself, by the wall clock and apart from the events
 * @param mergeWait how long an event waits for those of a lagging input
 * @param log takes one line for the operator; thread-safe
 */
public record Parts(
    List<InputSettings> inputs,
    List<OutputSettings> outputs,
    DurableStorage storage,
    State state,
    Judging events,
    Judging health,
    DeadLetters deadLetters,
    FileReaders files,
    List<Orders> orders,
    Duration mergeWait,
    Consumer<String> log) {}
