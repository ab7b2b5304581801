package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FloodFinding;
import org.netverdict.core.facts.FloodLull;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** The open and the past attacks of every subject, which change only as the rules decide. */
final class Attacks {
  /** A victim, or a home host that sends. */
  record Party(Subject subject, boolean outbound) implements Comparable<Party> {
    @Override
    public int compareTo(Party other) {
      int order = subject.compareTo(other.subject);
      return order != 0 ? order : Boolean.compare(outbound, other.outbound);
    }
  }

  static final class History {
    @Nullable Attack open;
    final ArrayList<Episode> past = new ArrayList<>();
  }

  private static final int CAPACITY = 200_000;
  static final int MOST_EPISODES = 48;
  private static final int LEAST_RECHECK_SECONDS = 10;

  private final Store<Party, History> histories;
  private final Agenda<Party> lulls;

  Attacks(Site site, State state) {
    histories =
        state.store(
            new StoreSpec<>("attacks", 1, Party.class, History.class),
            CAPACITY,
            (party, history) -> history.open != null || site.isHome(party.subject()));
    lulls = new Agenda<>(state, "lulls", Party.class, 2 * CAPACITY);
  }

  @Nullable Attack open(Subject victim) {
    return open(new Party(victim, false));
  }

  List<Episode> past(Subject victim) {
    History history = histories.get(new Party(victim, false));
    return history == null ? List.of() : history.past;
  }

  /** Tells whether these seconds belong to an attack that has already ended. */
  boolean wasOver(Subject victim, long from, long to) {
    return past(victim).stream().anyMatch(episode -> episode.overlaps(from, to));
  }

  /** Turns a surge into the finding that the rules see. */
  FloodFinding finding(Surge surge) {
    Attack open = open(surge.subject());
    Parties parties = surge.parties();
    Surge.Size size = surge.size();
    long start = open == null ? surge.start() : Math.min(open.start, surge.start());
    return new FloodFinding(
        surge.subject(),
        surge.time(),
        surge.score().model(),
        surge.word(),
        surge.unit(),
        parties != null,
        surge.score().probability(),
        size.rate(),
        size.baseline(),
        size.floor(),
        size.volume(),
        size.samples(),
        Double.isNaN(size.sources()) ? 0 : size.sources(),
        surge.subject().network() != null,
        parties == null ? 0 : parties.topTargetShare(),
        networkAttackRate(surge),
        open != null,
        surge.end() - start,
        open == null ? 0 : open.openingRate,
        surge.topSources(),
        surge.evidence(start));
  }

  /** Opens or extends a party's incident, and sets when to ask whether it is over. */
  void confirm(Party party, Surge surge, double rate, Limits limits, Step step) {
    History history = histories.edit(party, unused -> new History());
    long patience = (long) limits.of(party.subject(), "ddos.end_after_s");
    long longest = (long) limits.of(party.subject(), "ddos.longest_pause_s");
    Attack attack = history.open;
    if (attack == null) {
      attack = Attack.startingAt(surge.start());
      history.open = attack;
      long pause =
          history.past.isEmpty()
              ? 0
              : surge.start() - history.past.get(history.past.size() - 1).end();
      attack.longestPause = pause <= longest ? Math.max(0, pause) : 0;
    }
    attack.extend(surge, rate, step.second());
    lulls.schedule(party, attack.heard + Math.max(patience, attack.reportingGap));
  }

  /** Asks whether an attack had ended by the time of later traffic; null if it cannot have. */
  @Nullable FloodLull lullBefore(Party party, long second, Limits limits, Step step) {
    Attack attack = open(party);
    if (attack == null
        || second - attack.end
            < Math.max(
                (double) attack.reportingGap, limits.of(party.subject(), "ddos.end_after_s"))) {
      return null;
    }
    return lull(party, attack, second - attack.end, step);
  }

  /** Gives a finding for each attack that has been quiet until this step. */
  void dueLulls(Step step, Consumer<Fact> facts) {
    for (Party party : lulls.takeDue(step.second())) {
      Attack attack = open(party);
      if (attack != null) {
        long quiet = step.second() - attack.heard;
        lulls.schedule(party, step.second() + Math.max(LEAST_RECHECK_SECONDS, quiet / 8));
        facts.accept(lull(party, attack, quiet, step));
      }
    }
  }

  /** Returns the parties whose incident is open, in a repeatable order. */
  List<Party> openParties() {
    List<Party> parties = new ArrayList<>();
    histories.forEach((party, history) -> {
      if (history.open != null) {
        parties.add(party);
      }
    });
    Collections.sort(parties);
    return parties;
  }

  void end(Party party) {
    History history = histories.edit(party, unused -> new History());
    Attack attack = history.open;
    if (attack != null) {
      history.past.add(new Episode(attack.start, attack.end, attack.peakRate));
      history.past.sort(Comparator.comparingLong(Episode::start));
      history.past.subList(0, Math.max(0, history.past.size() - MOST_EPISODES)).clear();
    }
    history.open = null;
    lulls.cancel(party);
  }

  long nextDue() {
    return lulls.nextDue();
  }

  private @Nullable Attack open(Party party) {
    History history = histories.get(party);
    return history == null ? null : history.open;
  }

  private static FloodLull lull(Party party, Attack attack, long quiet, Step step) {
    return new FloodLull(
        party.subject(),
        step.time(),
        attack.model,
        party.outbound(),
        quiet,
        attack.longestPause,
        attack.reportingGap,
        attack.evidence(party.outbound()));
  }

  private double networkAttackRate(Surge surge) {
    Address host = surge.subject().address();
    if (host == null) {
      return 0;
    }
    Subject network = Subject.of(Network.around(host));
    Attack open = open(network);
    if (open != null && surge.end() > open.start && surge.start() < open.end + Window.SECONDS) {
      return open.peakRate;
    }
    return past(network).stream()
        .filter(episode -> episode.overlaps(surge.start(), surge.end()))
        .mapToDouble(Episode::peakRate)
        .max()
        .orElse(0);
  }
}
