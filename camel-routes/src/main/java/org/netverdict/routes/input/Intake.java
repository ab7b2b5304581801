package org.netverdict.routes.input;

import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.state.State;

/**
 * What the service gives a transport.
 *
 * @param state this input's own scope
 * @param wake ends the service's nap; any thread may call it
 * @param checkpoint commits all that has been read; only for use while new feeds are asked for
 */
public record Intake(
    ReadOptions options,
    State state,
    InputAccount account,
    FileReaders files,
    Runnable wake,
    Runnable checkpoint) {}
