package org.netverdict.ml.scan;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;

/** One scan of a cell, kept with its outcomes for as long as an earlier scan may still arrive. */
public final class RecentScan {
  /**
   * How a terminal was judged, and what its history needs to learn from that.
   *
   * @param lossy whether it lost too much for its delay to be a longer route
   */
  record Judgement(String outcome, Severity severity, boolean lossy, double noiseMs) {}

  String cell = "";
  String run = "";
  Instant time = Instant.EPOCH;

  /** Counts the cell's scans within one second. */
  int round;

  List<TerminalResult> results = List.of();

  /** In the order of the results; null for a terminal that has none. */
  List<@Nullable Judgement> judgements = new ArrayList<>();

  /** Whether it is still to be judged, for the first time or again. */
  boolean due = true;

  static RecentScan of(CellScan scan) {
    RecentScan recent = new RecentScan();
    recent.cell = scan.name();
    recent.run = scan.scans().getFirst().run();
    recent.time = scan.scans().getFirst().time();
    recent.results = TerminalResult.of(scan.scans());
    recent.judgements.addAll(Collections.nCopies(recent.results.size(), null));
    return recent;
  }

  String key() {
    return cell + " " + run + " " + round;
  }

  Set<Subject> judgedAs(String outcome) {
    Set<Subject> terminals = new HashSet<>();
    for (int i = 0; i < results.size(); i++) {
      Judgement judged = judgements.get(i);
      if (judged != null && judged.outcome().equals(outcome)) {
        terminals.add(results.get(i).subject());
      }
    }
    return terminals;
  }

  /** Takes in more of the same scan, or the same again, and tells whether the other was that. */
  boolean absorb(RecentScan other) {
    if (due || !time.equals(other.time) || !run.equals(other.run)) {
      return false;
    }
    Map<Subject, Integer> places = new HashMap<>();
    results.forEach(result -> places.put(result.subject(), places.size()));
    List<TerminalResult> all = new ArrayList<>(results);
    List<@Nullable Judgement> standing = new ArrayList<>(judgements);
    for (TerminalResult result : other.results) {
      Integer place = places.get(result.subject());
      if (place == null) {
        all.add(result);
        standing.add(null);
      } else if (result.isSameAs(results.get(place))) {
        // Input that is given again gives its verdicts again, under the same ids.
        standing.set(place, null);
      } else {
        return false;
      }
    }
    results = TerminalResult.joined(all);
    judgements = standing;
    due = true;
    return true;
  }
}
