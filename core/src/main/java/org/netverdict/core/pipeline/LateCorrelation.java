package org.netverdict.core.pipeline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.SilentSignature;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;

/**
 * Correlates what came late with what came before and after it. It keeps the recent facts, and from
 * the time of the earliest late one it fires the correlation rules again, second by second, as an
 * ordered run would have. Only decisions about the hosts and cells of late events count.
 *
 * <p>One replay serves any number of late events, and replays are paid for by the events that pass
 * between them, so lateness at most doubles the work.
 */
final class LateCorrelation {
  private static final long NEVER = Long.MAX_VALUE;
  private static final int MOST_TOUCHED = 10_000;
  private static final long MOST_CREDIT = 1_000_000;
  private static final long CREDIT_OF_AN_EVENT = 2;
  private static final long CREDIT_OF_A_TICK = 50_000;
  private static final long COST_OF_A_REPLAY = 20_000;
  private static final long COST_OF_A_SECOND = 10;

  /** Well below what the journals of alerts hold, so that none leaves them unjudged. */
  private static final int MOST_LATE_EVENTS = 65_536;

  /** What has come late since the last replay. */
  static final class Arrears {
    long from = NEVER;
    long lastEvent = Long.MIN_VALUE;
    Set<Address> hosts = new HashSet<>();
    Set<String> cells = new HashSet<>();
    boolean everywhere;
    int events;
    int facts;
    long credit = MOST_CREDIT;

    /** The second in which the last replay was made. */
    long replayedAt;
  }

  /**
   * A decision that would have been announced, with the whole run of matches that it is part of.
   */
  record Match(Decision decision, long second, MatchRun run) {}

  private final Site site;
  private final HostProfiles hosts;
  private final Arrears arrears;

  /** Kept apart, so that a large scan or a busy hour cannot push out the changes. */
  private final FactJournal changes;

  private final FactJournal routine;

  LateCorrelation(Site site, State state, HostProfiles hosts) {
    this.site = site;
    this.hosts = hosts;
    this.arrears = state.single("arrears", 1, Arrears.class, Arrears::new);
    this.changes = new FactJournal(state.scope("changes"));
    this.routine = new FactJournal(state.scope("routine"));
  }

  /** Keeps a fact that has been correlated in its own second. */
  void keep(DecidedFact entry) {
    Ruling ruling = entry.ruling();
    (ruling != null && entry.changed() && !ruling.quiet() ? changes : routine).add(entry);
  }

  /** Keeps a fact of an earlier second, to be correlated by the next replay. */
  void defer(DecidedFact entry, String cell) {
    keep(entry);
    arrears.facts++;
    arrears.from = Math.min(arrears.from, entry.second());
    touch(entry.fact().subject().address());
    entry.fact().related().forEach(this::touch);
    if (!arrears.everywhere) {
      arrears.cells.add(cell.isEmpty() ? entry.fact().subject().toString() : cell);
      arrears.everywhere = arrears.cells.size() > MOST_TOUCHED;
    }
  }

  /** Notes an event that an analysis has left to its {@link Analysis#rewind}. */
  void defer(long second, List<Address> parties) {
    arrears.events++;
    arrears.from = Math.min(arrears.from, second);
    arrears.lastEvent = Math.max(arrears.lastEvent, second);
    parties.forEach(this::touch);
  }

  void passed(Event event) {
    arrears.credit =
        Math.min(
            MOST_CREDIT,
            arrears.credit + (event instanceof Tick ? CREDIT_OF_A_TICK : CREDIT_OF_AN_EVENT));
  }

  boolean isPending() {
    return arrears.from != NEVER;
  }

  /** Tells whether a replay may be made now, or has to be before a journal overflows. */
  boolean isDue() {
    return isPending() && (arrears.credit >= 0 || isFull());
  }

  boolean isFull() {
    return arrears.events >= MOST_LATE_EVENTS || arrears.facts >= FactJournal.CAPACITY / 2;
  }

  /** Forgets what no late event can need any more. A late backlog keeps its own past. */
  void trim(long now) {
    if (!isPending()) {
      boolean calm = Math.abs(now - arrears.replayedAt) > Step.HORIZON_SECONDS;
      long oldest = calm ? now - 2 * Step.HORIZON_SECONDS : Long.MIN_VALUE;
      changes.trim(oldest);
      routine.trim(oldest);
    }
  }

  /** Fires the rules again up to the step, and returns what they would have announced. */
  List<Match> replay(List<Analysis> analyses, Step present) {
    Replay replay = new Replay(analyses, present);
    replay.run();
    arrears.credit -= replay.cost;
    arrears.replayedAt = present.second();
    arrears.from = NEVER;
    arrears.lastEvent = Long.MIN_VALUE;
    arrears.hosts.clear();
    arrears.cells.clear();
    arrears.everywhere = false;
    arrears.events = 0;
    arrears.facts = 0;
    return replay.matches;
  }

  private void touch(@Nullable Address host) {
    if (host != null && !arrears.everywhere) {
      arrears.hosts.add(host);
      arrears.everywhere = arrears.hosts.size() > MOST_TOUCHED;
    }
  }

  private final class Replay {
    final List<Match> matches = new ArrayList<>();
    long cost = COST_OF_A_REPLAY;

    private final State blank = State.inMemory();
    private final Correlation correlation = new Correlation(site, blank, hosts);
    private final Repeats repeats = new Repeats(site, blank, _ -> "");
    private final List<Analysis.Rewound> rewound = new ArrayList<>();
    private final Deque<DecidedFact> entries;
    private final PastStep step;
    private final long end;

    Replay(List<Analysis> analyses, Step present) {
      List<Analysis> recalling = new ArrayList<>();
      for (Analysis analysis : analyses) {
        Optional<Analysis.Rewound> again = analysis.rewind(arrears.from, present);
        again.ifPresent(rewound::add);
        recalling.add(again.map(Analysis.Rewound::analysis).orElse(analysis));
      }
      entries =
          Stream.concat(changes.stream(), routine.stream())
              .sorted(Comparator.comparingLong(DecidedFact::second))
              .collect(Collectors.toCollection(ArrayDeque::new));
      cost += entries.size() + rewound.stream().mapToLong(one -> one.events().size()).sum();
      step = new PastStep(present, recalling);
      end = present.second();
    }

    void run() {
      step.moveTo(arrears.from - 1);
      takeDue(new ArrayList<>()).forEach(correlation::record);
      for (long second = next(); second <= end; second = next()) {
        step.moveTo(second);
        cost += COST_OF_A_SECOND;
        judge();
      }
    }

    private void judge() {
      List<Fact> facts = new ArrayList<>();
      List<DecidedFact> outcomes = new ArrayList<>();
      for (DecidedFact entry : takeDue(facts)) {
        if (!isTouched(entry.fact())) {
          correlation.record(entry);
          continue;
        }
        facts.add(entry.fact());
        if (entry.ruling() != null) {
          outcomes.add(entry);
        }
      }
      Set<Fact> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      // What is missing after the last late event may yet come.
      facts.removeIf(fact ->
          !seen.add(fact)
              || !isTouched(fact)
              || (fact instanceof SilentSignature && step.second() > arrears.lastEvent));
      facts.sort(Comparator.comparing(Fact::subject));
      for (Decision decision : correlation.fire(facts, outcomes, step)) {
        MatchRun run =
            decision.isQuiet() || step.rules().exception(decision).isEmpty()
                ? repeats.admit(decision, step)
                : null;
        if (run != null) {
          matches.add(new Match(decision, step.second(), run));
        }
      }
      repeats.noteLapses(facts, step);
    }

    /** Adds the rewound analyses' facts up to the step, and returns the journals' entries. */
    private List<DecidedFact> takeDue(List<Fact> facts) {
      for (Analysis.Rewound one : rewound) {
        while (!one.events().isEmpty() && secondOf(one.events().element()) <= step.second()) {
          Event event = one.events().remove();
          one.analysis().observe(event, step.at(secondOf(event)));
        }
        one.analysis().measure(step, facts::add);
      }
      List<DecidedFact> due = new ArrayList<>();
      while (!entries.isEmpty() && entries.element().second() <= step.second()) {
        due.add(entries.remove());
      }
      return due;
    }

    private long next() {
      long next = entries.isEmpty() ? NEVER : entries.element().second();
      for (Analysis.Rewound one : rewound) {
        next = Math.min(next, one.analysis().nextDue());
        next = one.events().isEmpty() ? next : Math.min(next, secondOf(one.events().element()));
      }
      return Math.max(next, step.second() + 1);
    }

    private boolean isTouched(Fact fact) {
      return arrears.everywhere
          || arrears.hosts.contains(fact.subject().address())
          || fact.related().stream().anyMatch(arrears.hosts::contains)
          || (!arrears.cells.isEmpty()
              && (arrears.cells.contains(correlation.cellOf(fact))
                  || arrears.cells.contains(fact.subject().toString())));
    }

    private static long secondOf(Event event) {
      return event.time().getEpochSecond();
    }
  }
}
