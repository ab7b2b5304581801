package org.netverdict.core.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.CellOutcome;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Which outcomes the hosts of each cell have, or lately had. */
final class CellOutcomes {
  private static final int CAPACITY = 100_000;
  private static final int MOST_SUBJECTS = 16;

  /** One outcome in one cell. The subjects are those that have it, or the last that did. */
  static final class Held {
    String analysis = "";
    String outcome = "";
    List<Subject> subjects = new ArrayList<>();
    boolean ongoing;
    long second;

    void confirm(Subject subject, long now) {
      if (isAfter(now)) {
        return;
      }
      if (!ongoing) {
        subjects.clear();
      }
      subjects.remove(subject);
      subjects.add(subject);
      if (subjects.size() > MOST_SUBJECTS) {
        subjects.remove(0);
      }
      ongoing = true;
      second = now;
    }

    /** Tells whether more is known already than a late outcome of that second could say. */
    boolean isAfter(long other) {
      return second > other && second - other <= Step.HORIZON_SECONDS;
    }

    void end(Subject subject, long now) {
      if (ongoing && subjects.equals(List.of(subject))) {
        ongoing = false;
        second = isAfter(now) ? second : now;
      } else if (ongoing) {
        subjects.remove(subject);
      }
    }
  }

  static final class Known {
    List<Held> outcomes = new ArrayList<>();
  }

  private final Site site;
  private final Store<String, Known> store;

  CellOutcomes(Site site, State state) {
    this.site = site;
    this.store =
        state.store(
            new StoreSpec<>("cells", 1, String.class, Known.class),
            CAPACITY,
            (cell, known) -> site.cells().containsKey(cell));
  }

  /** Returns the fact's own cell, else that of its subject's address, else empty text. */
  String of(Fact fact) {
    Address location = fact.subject().location();
    return fact.cell().isEmpty() && location != null ? site.cellOf(location) : fact.cell();
  }

  void judged(String cell, Fact finding, Ruling ruling) {
    if (cell.isEmpty() || (ruling.closing() && store.get(cell) == null)) {
      return;
    }
    List<Held> outcomes = store.edit(cell, _ -> new Known()).outcomes;
    Subject subject = finding.subject();
    long now = finding.time().getEpochSecond();
    Held same = null;
    for (Held held : outcomes) {
      if (held.analysis.equals(ruling.analysis())) {
        if (held.outcome.equals(ruling.outcome())) {
          same = held;
        } else {
          held.end(subject, now);
        }
      }
    }
    if (!ruling.closing()) {
      if (same == null) {
        same = new Held();
        same.analysis = ruling.analysis();
        same.outcome = ruling.outcome();
        outcomes.add(same);
      }
      same.confirm(subject, now);
    }
  }

  void describe(String cell, Step step, List<Fact> facts) {
    Known known = store.get(cell);
    for (Held held : known == null ? List.<Held>of() : known.outcomes) {
      facts.add(
          new CellOutcome(
              step.time(),
              cell,
              held.analysis,
              held.outcome,
              held.subjects.stream().sorted().toList(),
              held.ongoing,
              Math.abs(step.second() - held.second)));
    }
  }
}
