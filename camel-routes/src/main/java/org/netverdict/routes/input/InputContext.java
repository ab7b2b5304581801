package org.netverdict.routes.input;

import java.nio.file.Path;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.state.State;
import org.netverdict.routes.Routes;

/**
 * What the engine gives a transport.
 *
 * @param storedName the name that the input had first, under which its state is kept
 * @param state this input's own scope
 * @param folder this input's own, which may not exist yet
 * @param wake ends the engine's nap; any thread may call it
 * @param checkpoint commits all that has been read; only for use while new feeds are asked for
 */
public record InputContext(
    String storedName,
    ReadOptions options,
    State state,
    Path folder,
    InputAccount account,
    Routes routes,
    FileReaders files,
    Runnable wake,
    Runnable checkpoint) {
  InputContext scope(String name) {
    return new InputContext(
        storedName, options, state.scope(name), folder, account, routes, files, wake, checkpoint);
  }
}
