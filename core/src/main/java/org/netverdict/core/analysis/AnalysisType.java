package org.netverdict.core.analysis;

import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.state.State;

/** An analysis that can be run, found by {@link ServiceLoader}. Stateless and cheap to load. */
public interface AnalysisType {
  /** Returns the name that its rule pack, verdicts and {@code --model} use. */
  String name();

  /**
   * Returns the outcomes of its pack that code or other packs act on by name. A rule that replaces
   * a shipped one may not rename them.
   */
  default Set<String> outcomes() {
    return Set.of();
  }

  /**
   * Starts the analysis on what the state holds.
   *
   * @param model a file from {@code model train}, checked now; null for the shipped model, which is
   *     loaded at first use
   * @throws UserError if the model does not fit
   */
  Analysis start(Site site, State state, @Nullable Path model);

  /**
   * Starts what the analysis does in one share of a cluster's work, or returns null if that is
   * nothing. An analysis that is not split up runs whole in the site-wide stage.
   */
  default @Nullable Analysis start(Site site, State state, @Nullable Path model, Share share) {
    return share.isSiteWide() ? start(site, state, model) : null;
  }
}
