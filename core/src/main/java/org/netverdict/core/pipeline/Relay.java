package org.netverdict.core.pipeline;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;

/**
 * What came of one round of a step in a partition, for the site-wide stage: a fact with what was
 * decided on it, or else an analysis's note.
 *
 * @param round counts the rounds of that second, so that those of all partitions can be joined
 */
record Relay(
    Instant time, int round, @Nullable Fact fact, List<Ruling> rulings, @Nullable Note note)
    implements Note {

  /** Returns one for each fact of a round, and for each recalled fact that was decided on. */
  static List<Relay> of(Instant time, int round, List<Fact> facts, List<Decision> decisions) {
    List<Relay> relays = new ArrayList<>();
    IdentityHashMap<Fact, Relay> byFact = new IdentityHashMap<>();
    Function<Fact, Relay> begin =
        fact -> {
          relays.add(new Relay(time, round, fact, new ArrayList<>(), null));
          return relays.get(relays.size() - 1);
        };
    facts.forEach(fact -> byFact.computeIfAbsent(fact, begin));
    for (Decision decision : decisions) {
      byFact.computeIfAbsent(decision.fact(), begin).rulings().add(Ruling.of(decision));
    }
    return relays;
  }

  @Override
  public Subject subject() {
    return fact != null ? fact.subject() : requireNonNull(note).subject();
  }
}
