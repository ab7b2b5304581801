package org.netverdict.ml.situation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Sweep;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Counts the home hosts that each source has probed or attacked, an hour at a time. */
final class Sweeps {
  private static final int CAPACITY = 16_000;

  static final class Run {
    RecentAddresses targets = new RecentAddresses();
    long start = Track.NEVER;
    int hosts;
    boolean shown;
  }

  /** The sweeps of the open step. */
  static final class Waiting {
    List<Sweep> sweeps = new ArrayList<>();
  }

  private final Site site;
  private final Store<Address, Run> runs;
  private final Waiting waiting;

  Sweeps(Site site, State state) {
    this.site = site;
    this.runs =
        state.store(
            new StoreSpec<>("sources", 1, Address.class, Run.class),
            CAPACITY,
            (source, run) -> false);
    this.waiting = state.single("sweeps", 1, Waiting.class, Waiting::new);
  }

  /**
   * Takes a source's first hostile alert on a host in an hour. Fewer hosts are not worth a fact.
   */
  void reached(Address source, End end, double fewestHosts) {
    Run run = runs.edit(source, unused -> new Run());
    long now = end.second();
    if (Math.abs(now - run.start) >= Interpreter.HOUR) {
      run.start = now;
      run.hosts = 0;
      run.shown = false;
    }
    if (!run.shown && run.targets.add(end.host(), now, run.start) && ++run.hosts >= fewestHosts) {
      run.shown = true;
      waiting.sweeps.add(
          new Sweep(
              source,
              end.alert().time(),
              site.isHome(source),
              run.hosts,
              Math.abs(now - run.start),
              run.targets.since(run.start),
              end.alert().signature()));
    }
  }

  void measure(Consumer<Fact> facts) {
    waiting.sweeps.forEach(facts);
    waiting.sweeps.clear();
  }
}
