package org.netverdict.core.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleSet;

/** What the partitions relayed for the open step, to be taken a round at a time. */
final class Relays {
  /** One round of all partitions. */
  record Round(List<Fact> facts, List<Decision> decisions, List<Note> notes) {
    static final Round EMPTY = new Round(List.of(), List.of(), List.of());
  }

  private TreeMap<Integer, List<Relay>> byRound = new TreeMap<>();

  void add(Relay relay) {
    byRound.computeIfAbsent(relay.round(), _ -> new ArrayList<>()).add(relay);
  }

  boolean isEmpty() {
    return byRound.isEmpty();
  }

  Round take(RuleSet rules) {
    if (byRound.isEmpty()) {
      return Round.EMPTY;
    }
    Round round = new Round(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Relay relay : byRound.pollFirstEntry().getValue()) {
      Fact fact = relay.fact();
      if (fact == null) {
        round.notes().add(requireNonNull(relay.note()));
      } else {
        round.facts().add(fact);
        relay.rulings().forEach(each -> round.decisions().add(each.on(fact, rules.thresholds())));
      }
    }
    return round;
  }
}
