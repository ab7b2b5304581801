package org.netverdict.core.analysis;

import java.nio.file.Path;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.state.State;

/** An analysis that can be run, found by {@link ServiceLoader}. Stateless and cheap to load. */
public interface AnalysisType {
  /** Returns the name that its rule pack, verdicts and {@code --model} use. */
  String name();

  /**
   * Starts the analysis on what the state holds.
   *
   * @param model a file from {@code model train}, checked now; null for the shipped model, which is
   *     loaded at first use
   * @throws UserError if the model does not fit
   */
  Analysis start(Site site, State state, @Nullable Path model);
}
