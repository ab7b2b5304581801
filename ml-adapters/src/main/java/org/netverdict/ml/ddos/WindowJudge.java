package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Merges partial windows into each target's open ones, and takes those that changed to the model,
 * the oldest first. An open window is judged again whenever flows add to it, however late.
 */
final class WindowJudge {
  private static final int MOST_WATCHES = 10_000;
  private static final int MOST_PROFILES = 250_000;

  private final Scorer scorer;
  private final Attacks attacks;
  private final Docket docket;
  private final Store<Target, Watch> watches;
  private final Store<Target, Profile> profiles;

  /** Empty between steps, so it needs no saving. */
  private List<WindowReview> reviews = new ArrayList<>();

  WindowJudge(Site site, State state, Scorer scorer, Attacks attacks, Docket docket) {
    this.scorer = scorer;
    this.attacks = attacks;
    this.docket = docket;
    watches =
        state.store(
            new StoreSpec<>("watches", 1, Target.class, Watch.class),
            MOST_WATCHES,
            (target, watch) -> attacks.open(target.subject()) != null);
    profiles =
        state.store(
            new StoreSpec<>("flow-profiles", 1, Target.class, Profile.class),
            MOST_PROFILES,
            (target, profile) -> profile.hasHistory() && site.isHome(target.address()));
  }

  void merge(NavigableMap<Target, PartialWindows> partials, Step step) {
    partials.forEach((target, partial) -> {
      Watch watch = watches.edit(target, unused -> new Watch());
      watch.merge(partial, step.second());
      reviews.add(
          new WindowReview(target, partial, watch, profiles.edit(target, unused -> new Profile())));
    });
  }

  /** Takes each target as far as its next question. Hosts wait until no network has one. */
  void judge(Limits limits, Step step) {
    if (reviews.isEmpty()) {
      return;
    }
    List<WindowReview> current = reviews;
    reviews = new ArrayList<>();
    List<WindowReview> unfinished = new ArrayList<>();
    boolean networkAsked = false;
    for (WindowReview review : current) {
      if ((networkAsked && !review.isOfNetwork())
          || review.askNext(scorer, attacks, docket, limits, step)) {
        networkAsked |= review.isOfNetwork();
        unfinished.add(review);
      }
    }
    reviews = unfinished;
  }

  boolean isBacklogged() {
    return !reviews.isEmpty();
  }
}
