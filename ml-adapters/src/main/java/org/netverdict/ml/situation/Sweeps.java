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

/**
 * Counts the home hosts that each source has probed or attacked, an hour at a time.
 *
 * <p>Sources may be millions, so they share a fixed table in which a newcomer replaces whichever of
 * its few neighbours has reached the fewest hosts. Hosts are bits of a mask: two may share a bit,
 * so a count can be a little low, but never high.
 */
final class Sweeps {
  static final String FEWEST_HOSTS = "correlation.sweep_hosts";

  private static final int PAGES = 128;
  private static final int BUCKETS = 64;
  private static final int NEIGHBOURS = 4;

  // An entry is the source's fingerprint above its first second, and then the mask of its hosts.
  private static final int WIDTH = 2;
  private static final long SECOND_MASK = 0xffff_ffffL;
  private static final long SHOWN = -1;

  /** The sweeps of the open step. */
  static final class Waiting {
    List<Sweep> sweeps = new ArrayList<>();
  }

  private final Site site;
  private final Store<Integer, long[]> pages;
  private final Waiting waiting;

  Sweeps(Site site, State state) {
    this.site = site;
    this.pages =
        state.store(
            new StoreSpec<>("sources", 1, Integer.class, long[].class),
            PAGES + 1,
            (number, page) -> true);
    this.waiting = state.single("sweeps", 2, Waiting.class, Waiting::new);
  }

  /** Takes a hostile alert. Fewer hosts than given are not worth a fact. */
  void add(HostileContact reach, double fewestHosts) {
    Address source = reach.source();
    long hash = (source.high() * 0xC2B2AE3D27D4EB4FL + source.low()) * 0x9E3779B97F4A7C15L;
    int bucket = (int) (((hash >>> 32) * PAGES * BUCKETS) >>> 32);
    long[] page = pages.edit(bucket / BUCKETS, _ -> new long[BUCKETS * NEIGHBOURS * WIDTH]);
    long now = reach.time().getEpochSecond() & SECOND_MASK;
    int at = find(page, bucket % BUCKETS * NEIGHBOURS * WIDTH, (hash ^ (hash >>> 32)) << 32, now);
    if (page[at + 1] != SHOWN) {
      page[at + 1] |= bit(reach.host());
      int hosts = Long.bitCount(page[at + 1]);
      if (hosts >= fewestHosts) {
        page[at + 1] = SHOWN;
        waiting.sweeps.add(
            new Sweep(
                source,
                reach.time(),
                site.isHome(source),
                hosts,
                age(page[at], now),
                reach.host(),
                reach.signature()));
      }
    }
  }

  /** Returns the place of the source's entry for this hour, which is begun if there is none. */
  private static int find(long[] page, int first, long fingerprint, long now) {
    int weakest = first;
    int fewest = Integer.MAX_VALUE;
    for (int at = first; at < first + NEIGHBOURS * WIDTH; at += WIDTH) {
      int hosts = age(page[at], now) < AlertInterpreter.HOUR ? Long.bitCount(page[at + 1]) : 0;
      if (hosts > 0 && (page[at] & ~SECOND_MASK) == fingerprint) {
        return at;
      }
      if (hosts < fewest) {
        fewest = hosts;
        weakest = at;
      }
    }
    page[weakest] = fingerprint | now;
    page[weakest + 1] = 0;
    return weakest;
  }

  private static long age(long entry, long now) {
    return Math.abs(now - (entry & SECOND_MASK));
  }

  /** Gives different bits to neighbouring hosts, and to the same host of neighbouring networks. */
  private static long bit(Address host) {
    long low = host.low();
    return 1L << (int) (low + 37 * (low >> 8) + 23 * (low >> 16) + 37 * host.high());
  }

  void measure(Consumer<Fact> facts) {
    waiting.sweeps.forEach(facts);
    waiting.sweeps.clear();
  }
}
