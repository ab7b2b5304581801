package org.netverdict.core.pipeline;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.facts.HostProfile;

/** One host's last scans and outcomes, from which its profile at any recent time is made. */
final class ProfileHistory {
  private static final int MOST_SCANS = 3;
  private static final int MOST_SPELLS = 48;
  private static final String SCAN = "scan";

  /** How a judgement stands to those before it. */
  enum Novelty {
    CHANGE,
    /** The same outcome, for the first time in this minute or with other home hosts involved. */
    CONFIRMATION,
    REPEAT
  }

  /** A scan, with the ports that the one before found closed or silent. */
  record Scan(Instant time, List<PortRange> ports, List<Integer> opened) {}

  /** The time for which an analysis kept to one outcome. */
  static final class Spell {
    String analysis = "";
    String outcome = "";
    Instant since = Instant.EPOCH;
    Instant until = Instant.EPOCH;
    int parties;

    static Spell of(String analysis, String outcome, Instant since, Instant until) {
      Spell spell = new Spell();
      spell.analysis = analysis;
      spell.outcome = outcome;
      spell.since = since;
      spell.until = until;
      return spell;
    }
  }

  /** Both in the order of time. */
  List<Scan> scans = List.of();

  List<Spell> spells = new ArrayList<>(2);

  void scanned(Instant time, List<PortRange> ports) {
    List<Scan> all = new ArrayList<>(scans);
    all.removeIf(scan -> scan.time().equals(time) && scan.ports().equals(ports));
    int at = (int) all.stream().filter(scan -> !scan.time().isAfter(time)).count();
    all.add(
        at, new Scan(time, ports, at == 0 ? List.of() : opened(all.get(at - 1).ports(), ports)));
    if (at + 1 < all.size()) {
      Scan next = all.get(at + 1);
      all.set(at + 1, new Scan(next.time(), next.ports(), opened(ports, next.ports())));
    }
    if (all.size() > MOST_SCANS) {
      boolean stray = all.getLast().time().isAfter(time.plusSeconds(Step.HORIZON_SECONDS));
      all.remove(stray ? all.size() - 1 : 0);
    }
    scans = all;
  }

  /**
   * Records an outcome at its own time.
   *
   * @param parties a hash of the other home hosts involved
   * @param revising whether the outcomes after it are void, since the analysis gives them again
   */
  Novelty judged(String analysis, String outcome, Instant time, int parties, boolean revising) {
    Spell standing = standing(analysis, time);
    if (standing != null && standing.outcome.equals(outcome)) {
      boolean repeat =
          standing.parties == parties
              && standing.until.getEpochSecond() / 60 == time.getEpochSecond() / 60;
      standing.parties = parties;
      standing.until = time.isAfter(standing.until) ? time : standing.until;
      return repeat ? Novelty.REPEAT : Novelty.CONFIRMATION;
    }
    if (standing != null && standing.until.isAfter(time)) {
      insert(Spell.of(analysis, standing.outcome, standing.until, standing.until));
      standing.until = standing.since;
    }
    if (revising) {
      spells.removeIf(spell -> spell.analysis.equals(analysis) && spell.since.isAfter(time));
    }
    Spell spell = Spell.of(analysis, outcome, time, time);
    spell.parties = parties;
    insert(spell);
    forgetOld(time);
    return Novelty.CHANGE;
  }

  /** Returns the place of the last scan up to a second, or -1. */
  int scanAt(long second) {
    int at = scans.size() - 1;
    while (at >= 0 && scans.get(at).time().getEpochSecond() > second) {
      at--;
    }
    return at;
  }

  Map<String, HostProfile.Result> results(long second) {
    Map<String, HostProfile.Result> results = HashMap.newHashMap(2);
    for (Spell spell : spells.reversed()) {
      if (spell.since.getEpochSecond() <= second && !results.containsKey(spell.analysis)) {
        Instant confirmed =
            spell.until.getEpochSecond() <= second ? spell.until : Instant.ofEpochSecond(second);
        results.put(spell.analysis, new HostProfile.Result(spell.outcome, spell.since, confirmed));
      }
    }
    return results;
  }

  /** Returns the outcomes that the host had from the scan before that one until that one. */
  Set<String> before(int scan) {
    if (scan < 1) {
      return Set.of();
    }
    Instant from = scans.get(scan - 1).time();
    long to = scans.get(scan).time().getEpochSecond();
    Set<String> outcomes = new TreeSet<>();
    for (Spell spell : spells) {
      // A scan's outcome is replaced by the next scan's; any other lasts until it changes.
      boolean lasted =
          spell.until.getEpochSecond() >= from.getEpochSecond()
              || (!spell.analysis.equals(SCAN) && isStanding(spell, from));
      if (lasted && spell.since.getEpochSecond() < to) {
        outcomes.add(spell.analysis + " " + spell.outcome);
      }
    }
    return Collections.unmodifiableSet(outcomes);
  }

  void insert(Spell spell) {
    int at = spells.size();
    while (at > 0 && spells.get(at - 1).since.isAfter(spell.since)) {
      at--;
    }
    spells.add(at, spell);
  }

  private @Nullable Spell standing(String analysis, Instant time) {
    for (int i = spells.size() - 1; i >= 0; i--) {
      Spell spell = spells.get(i);
      if (spell.analysis.equals(analysis)
          && spell.since.getEpochSecond() <= time.getEpochSecond()) {
        return spell;
      }
    }
    return null;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isStanding(Spell spell, Instant time) {
    return standing(spell.analysis, time) == spell;
  }

  /** Keeps what a late event or the next scan may ask about; if that is much, each outcome once. */
  private void forgetOld(Instant now) {
    Instant horizon = now.minusSeconds(Step.HORIZON_SECONDS);
    Instant edge =
        !scans.isEmpty() && scans.getFirst().time().isBefore(horizon)
            ? scans.getFirst().time()
            : horizon;
    spells.removeAll(
        spells.stream()
            .filter(spell -> spell.until.isBefore(edge) && !isStanding(spell, edge))
            .toList());
    for (int i = 0; i < spells.size() && spells.size() > MOST_SPELLS; i++) {
      Spell old = spells.get(i);
      if (spells.stream()
          .skip(i + 1L)
          .anyMatch(
              later -> later.analysis.equals(old.analysis) && later.outcome.equals(old.outcome))) {
        spells.remove(i);
      }
    }
  }

  private static List<Integer> opened(List<PortRange> before, List<PortRange> after) {
    Set<Integer> opened = new TreeSet<>();
    for (PortRange now : after) {
      if (now.isOpen()) {
        before.stream()
            .filter(then -> !then.isOpen() && then.protocol().equals(now.protocol()))
            .forEach(then -> now.numbers().filter(then::contains).forEach(opened::add));
      }
    }
    return List.copyOf(opened);
  }
}
