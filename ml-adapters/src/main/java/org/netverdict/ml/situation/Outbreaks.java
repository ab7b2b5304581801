package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Outbreak;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Counts the home hosts on which each malware family has lately appeared. */
final class Outbreaks {
  private static final int CAPACITY = 10_000;
  private static final long DAY = 24 * AlertInterpreter.HOUR;

  /** A family's first appearance on a host, which may be in any cell. */
  record Infection(Instant time, String family, Address host) implements Note {
    @Override
    public Subject subject() {
      return Subject.of(host);
    }
  }

  /** A family under the spelling that came first, and its hosts. */
  record Family(String name, RecentAddresses hosts) {}

  /** The outbreaks of the open step. */
  static final class Waiting {
    List<Outbreak> outbreaks = new ArrayList<>();
  }

  private final Store<String, Family> families;
  private final Waiting waiting;

  Outbreaks(State state) {
    families =
        state.store(
            new StoreSpec<>("families", 1, String.class, Family.class), CAPACITY, (_, _) -> false);
    waiting = state.single("outbreaks", 1, Waiting.class, Waiting::new);
  }

  void add(Infection infection) {
    Family family =
        families.edit(
            MalwareNames.key(infection.family()),
            _ -> new Family(infection.family(), new RecentAddresses()));
    long second = infection.time().getEpochSecond();
    if (family.hosts().add(infection.host(), second, second - DAY)) {
      List<Address> hosts = family.hosts().between(second - DAY, second + DAY);
      waiting.outbreaks.removeIf(outbreak -> outbreak.family().equals(family.name()));
      if (hosts.size() > 1) {
        waiting.outbreaks.add(new Outbreak(family.name(), infection.time(), hosts));
      }
    }
  }

  void measure(Consumer<Fact> facts) {
    waiting.outbreaks.forEach(facts);
    waiting.outbreaks.clear();
  }
}
