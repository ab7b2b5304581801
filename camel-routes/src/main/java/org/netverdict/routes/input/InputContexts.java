package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.state.State;
import org.netverdict.routes.EntryNames;
import org.netverdict.routes.Routes;

/**
 * What the inputs of one engine share, from which each gets its {@link InputContext}.
 *
 * @param stateFolder where listeners keep what they have received until a checkpoint holds it
 * @param log takes one line for the operator; thread-safe
 */
public record InputContexts(
    State state,
    Path stateFolder,
    Routes routes,
    FileReaders files,
    Consumer<String> log,
    Runnable wake,
    Runnable checkpoint) {
  /** Returns a context for each input, in order. A renamed input gets the state that it had. */
  public SequencedMap<InputSettings, InputContext> of(List<InputSettings> inputs) {
    Map<String, String> addresses = new LinkedHashMap<>();
    inputs.forEach(input -> addresses.put(input.name(), input.transport().identity()));
    Map<String, String> storedNames = EntryNames.assign("input", "", addresses, state, log);
    SequencedMap<InputSettings, InputContext> contexts = new LinkedHashMap<>();
    for (InputSettings input : inputs) {
      String stored = requireNonNull(storedNames.get(input.name()));
      contexts.put(
          input,
          new InputContext(
              stored,
              input.options(),
              state.scope("inputs/" + stored),
              stateFolder.resolve("received").resolve(Fingerprint.of(stored)),
              new InputAccount(input.name(), log),
              routes,
              files,
              wake,
              checkpoint));
    }
    return contexts;
  }
}
