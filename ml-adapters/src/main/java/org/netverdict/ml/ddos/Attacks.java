package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.FloodFinding;
import org.netverdict.core.facts.FloodLull;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The open and the past attacks of every subject, which change only as the rules decide. A subject
 * has more than one open attack only while late records show one beside that of the present.
 */
final class Attacks {
  /** A victim, or a home host that sends. */
  record Party(Subject subject, boolean outbound) implements Comparable<Party> {
    static Party victim(Subject subject) {
      return new Party(subject, false);
    }

    @Override
    public int compareTo(Party other) {
      int order = subject.compareTo(other.subject);
      return order != 0 ? order : Boolean.compare(outbound, other.outbound);
    }
  }

  static final class AttackHistory {
    final ArrayList<Attack> open = new ArrayList<>();
    final ArrayList<PastAttack> past = new ArrayList<>();
  }

  static final int MOST_PAST = 48;

  private static final int CAPACITY = 200_000;
  private static final int MOST_OPEN = 8;
  private static final int LEAST_RECHECK_SECONDS = 10;

  /** Records that are later than this are on a time line of their own. */
  private static final int LATE_SECONDS = 60;

  /** A burst is no pulse of an attack that pauses more than this many times as long. */
  private static final int LONGEST_PAUSE_IN_PULSES = 100;

  private final Store<Party, AttackHistory> histories;
  private final Agenda<Party> lulls;

  Attacks(Site site, State state) {
    histories =
        state.store(
            new StoreSpec<>("attacks", 2, Party.class, AttackHistory.class),
            CAPACITY,
            (party, history) -> !history.open.isEmpty() || site.isHome(party.subject()));
    lulls = new Agenda<>(state, "lulls", Party.class, 2 * CAPACITY);
  }

  boolean isUnderAttack(Subject victim) {
    return !open(Party.victim(victim)).isEmpty();
  }

  /**
   * Returns the open attack that traffic would belong to: one around its time, else the last before
   * it, unless that is still being reported late.
   *
   * @param reported when the traffic could first be known
   */
  @Nullable Attack open(
      Party party, long second, FloodThresholds thresholds, Step step, Instant reported) {
    List<Attack> open = open(party);
    Attack before = null;
    for (Attack attack : open) {
      double reach = attack.reportingGap + thresholds.of(party.subject(), "ddos.longest_pause_s");
      if (second >= attack.start - patience(party, attack, thresholds)
          && second <= attack.end + reach) {
        return attack;
      }
      boolean sameTimeLine = attack.lag <= LATE_SECONDS || lag(reported, step) > LATE_SECONDS;
      if (attack.end <= second && sameTimeLine && (before == null || attack.end > before.end)) {
        before = attack;
      }
    }
    return before == null && open.size() >= MOST_OPEN ? open.getLast() : before;
  }

  @Nullable Attack open(Party party, Surge.Course course, FloodThresholds thresholds, Step step) {
    return open(party, course.start(), thresholds, step, course.time());
  }

  List<PastAttack> past(Subject victim) {
    AttackHistory history = histories.get(Party.victim(victim));
    return history == null ? List.of() : history.past;
  }

  /** Tells whether these seconds belong to an attack that has already ended. */
  boolean wasOver(Subject victim, long from, long to) {
    return past(victim).stream().anyMatch(past -> past.overlaps(from, to));
  }

  /** Turns a surge into the finding that the rules see. */
  FloodFinding finding(Surge surge, FloodThresholds thresholds, Step step) {
    Surge.Course course = surge.course();
    Attack open = open(Party.victim(surge.subject()), course, thresholds, step);
    Surge.Size size = surge.size();
    long start = open == null ? course.start() : Math.min(open.start, course.start());
    return new FloodFinding(
        surge.subject(),
        course.time(),
        surge.score().model(),
        surge.word(),
        surge.unit(),
        surge.origin().fromFlows(),
        surge.score().probability(),
        size.rate(),
        size.baseline(),
        size.floor(),
        size.volume(),
        size.samples(),
        Double.isNaN(size.sources()) ? 0 : size.sources(),
        surge.subject().network() != null,
        surge.origin().topTargetShare(),
        networkAttackRate(surge),
        open != null,
        course.end() - start,
        open == null ? 0 : open.openingRate,
        surge.origin().topSources(),
        surge.evidence(start, false));
  }

  /** Opens or extends a party's incident, and sets when to ask whether it is over. */
  Attack confirm(Party party, Surge surge, FloodThresholds thresholds, Step step) {
    Attack attack = open(party, surge.course(), thresholds, step);
    AttackHistory history = histories.edit(party, _ -> new AttackHistory());
    if (attack == null) {
      long start = surge.course().start();
      attack = Attack.startingAt(start);
      history.open.add(attack);
      for (PastAttack past : history.past) {
        double longest =
            Math.min(
                thresholds.of(party.subject(), "ddos.longest_pause_s"),
                (double) LONGEST_PAUSE_IN_PULSES * (past.end() - past.start()));
        if (past.start() <= start) {
          attack.longestPause = start - past.end() <= longest ? Math.max(0, start - past.end()) : 0;
        }
      }
    }
    attack.extend(surge, lag(surge.course().time(), step));
    schedule(party, thresholds, step, false);
    return attack;
  }

  /**
   * Asks, once, whether an attack had ended by the time of later traffic; null if it cannot have.
   *
   * @param reported when that traffic could first be known
   */
  Question.@Nullable OfLull lullBefore(
      Party party, long second, Instant reported, FloodThresholds thresholds, Step step) {
    Attack attack = open(party, second, thresholds, step, reported);
    if (attack == null
        || second <= attack.askedAt
        || second - attack.end < patience(party, attack, thresholds)) {
      return null;
    }
    histories.edit(party, _ -> new AttackHistory());
    attack.askedAt = second;
    long ordered =
        attack.heard + Math.max(patience(party, attack, thresholds), 2 * attack.longestPause);
    return lull(party, attack, second - attack.end, Math.min(reported.getEpochSecond(), ordered));
  }

  /** Asks about each attack that has been quiet until this step, on its own time. */
  void askDueLulls(FloodThresholds thresholds, Step step, List<Question> questions) {
    for (Party party : lulls.takeDue(step.second())) {
      for (Attack attack : open(party)) {
        long now = step.second() - attack.lag;
        if (now - attack.heard >= patience(party, attack, thresholds)) {
          questions.add(lull(party, attack, now - attack.heard, now));
        }
      }
      schedule(party, thresholds, step, true);
    }
  }

  /**
   * Asks, at the end of input, about the attacks that its time has left behind: those that were
   * reported late, and those of a capture that was converted to flows in one go.
   */
  void askLastLulls(
      long newestFlow, FloodThresholds thresholds, Step step, List<Question> questions) {
    SortedSet<Party> parties = new TreeSet<>();
    histories.forEach((party, history) -> {
      if (!history.open.isEmpty()) {
        parties.add(party);
      }
    });
    for (Party party : parties) {
      for (Attack attack : open(party)) {
        long patience = patience(party, attack, thresholds);
        long quiet =
            Math.max(newestFlow - attack.end, attack.lag == 0 ? 0 : step.second() - attack.heard);
        if (quiet >= patience) {
          questions.add(
              lull(party, attack, quiet, Math.min(step.second(), attack.heard + patience)));
        }
      }
    }
  }

  void end(Party party, Attack attack) {
    AttackHistory history = histories.edit(party, _ -> new AttackHistory());
    if (history.open.remove(attack)) {
      history.past.add(new PastAttack(attack.start, attack.end, attack.peakRate));
      history.past.sort(Comparator.comparingLong(PastAttack::start));
      history.past.subList(0, Math.max(0, history.past.size() - MOST_PAST)).clear();
    }
    if (history.open.isEmpty()) {
      lulls.cancel(party);
    }
  }

  long nextDue() {
    return lulls.nextDue();
  }

  private List<Attack> open(Party party) {
    AttackHistory history = histories.get(party);
    return history == null ? List.of() : history.open;
  }

  /** Sets the party's next question. An attack that was just asked about is given a while. */
  private void schedule(Party party, FloodThresholds thresholds, Step step, boolean asked) {
    open(party).stream()
        .mapToLong(attack -> {
          long due = attack.heard + attack.lag + patience(party, attack, thresholds);
          long quiet = step.second() - attack.lag - attack.heard;
          return asked && due <= step.second()
              ? step.second() + Math.max(LEAST_RECHECK_SECONDS, quiet / 8)
              : due;
        })
        .min()
        .ifPresent(due -> lulls.schedule(party, due));
  }

  private static long patience(Party party, Attack attack, FloodThresholds thresholds) {
    return Math.max(attack.reportingGap, (long) thresholds.of(party.subject(), "ddos.end_after_s"));
  }

  private static long lag(Instant reported, Step step) {
    return Math.max(0, step.second() - reported.getEpochSecond());
  }

  private static Question.OfLull lull(Party party, Attack attack, long quiet, long second) {
    return new Question.OfLull(
        new FloodLull(
            party.subject(),
            Instant.ofEpochSecond(second),
            attack.model,
            party.outbound(),
            quiet,
            attack.longestPause,
            attack.reportingGap,
            attack.evidence(party.outbound())),
        attack);
  }

  private double networkAttackRate(Surge surge) {
    Address host = surge.subject().address();
    if (host == null) {
      return 0;
    }
    Subject network = Subject.of(Network.around(host));
    return Stream.concat(
            open(Party.victim(network)).stream()
                .map(open ->
                    new PastAttack(open.start, open.end + FlowWindow.SECONDS, open.peakRate)),
            past(network).stream())
        .filter(attack -> attack.overlaps(surge.course().start(), surge.course().end()))
        .mapToDouble(PastAttack::peakRate)
        .max()
        .orElse(0);
  }
}
