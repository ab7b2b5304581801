package org.netverdict.ml.scan;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Holds each terminal's history and sets a cell's scan beside it, for training and for scoring. The
 * scans of a cell's last day are kept apart and in order, and join the histories for good only
 * after that. So a late scan is held against what came before it, and those after it are judged
 * again.
 */
public final class ScanHistories {
  private static final int CAPACITY = 1_000_000;
  private static final int RECENT_SCANS_OF_CELL = 48;
  private static final int RECENT_RESULTS = 200_000;
  private static final int DROPS_OF_TERMINAL = 8;
  private static final int DROPS_OF_CELL = 64;
  private static final Set<String> HEALTHY_LINK = Set.of("normal", "port_blocking");

  /** The cell is part of the key because tables number the terminals of each cell afresh. */
  record Terminal(String cell, Subject subject) {}

  /** A cell's recent scans, in order of time. */
  static final class Recent {
    List<RecentScan> scans = new ArrayList<>();
  }

  private final Store<Terminal, ScanHistory> histories;
  private final Store<String, ScanHistory> cells;
  private final Store<String, Recent> recent;
  private long recentResults;

  public ScanHistories(Site site, State state) {
    cells =
        state.store(
            new StoreSpec<>("cells", 1, String.class, ScanHistory.class), CAPACITY, (_, _) -> true);
    histories =
        state.store(
            new StoreSpec<>("baselines", 1, Terminal.class, ScanHistory.class),
            CAPACITY,
            (terminal, _) -> site.isHome(terminal.subject()));
    recent =
        state.store(
            new StoreSpec<>("recent-scans", 1, String.class, Recent.class),
            CAPACITY,
            (_, _) -> true);
    recent.forEach((_, kept) -> kept.scans.forEach(scan -> recentResults += scan.results.size()));
  }

  /** Returns the test of whether a terminal of the cell was timed before that moment. */
  Predicate<Subject> known(String cell, Instant time) {
    Set<Subject> timed = new HashSet<>();
    for (RecentScan scan : scansOf(cell)) {
      if (scan.time.isBefore(time)) {
        scan.results.stream()
            .filter(result -> result.sample().isTimed())
            .forEach(result -> timed.add(result.subject()));
      }
    }
    return subject -> timed.contains(subject) || histories.get(new Terminal(cell, subject)) != null;
  }

  /** Puts a scan in its place, and makes it and the cell's later scans due. */
  public void add(CellScan cell) {
    RecentScan scan = RecentScan.of(cell);
    List<RecentScan> scans = recent.edit(cell.name(), _ -> new Recent()).scans;
    int place = scans.size();
    while (place > 0 && scans.get(place - 1).time.isAfter(scan.time)) {
      place--;
    }
    RecentScan before = place == 0 ? null : scans.get(place - 1);
    int held = before == null ? 0 : before.results.size();
    if (before != null && before.absorb(scan)) {
      recentResults += before.results.size() - held;
    } else {
      scan.round =
          before != null && before.time.getEpochSecond() == scan.time.getEpochSecond()
              ? before.round + 1
              : 0;
      scans.add(place++, scan);
      recentResults += scan.results.size();
    }
    for (RecentScan later : scans.subList(place, scans.size())) {
      later.due |= isWithinHorizon(scan, later);
    }
  }

  boolean isDue(String cell) {
    return scansOf(cell).stream().anyMatch(scan -> scan.due);
  }

  /** Sets the cell's earliest scan that is due beside what was known at its time. */
  public List<ScanObservation> observeNext(String cell, Thresholds thresholds) {
    List<RecentScan> scans = recent.edit(cell, _ -> new Recent()).scans;
    int place = 0;
    while (!scans.get(place).due) {
      place++;
    }
    RecentScan scan = scans.get(place);
    scan.due = false;
    ScanThresholds.OfCell limits = new ScanThresholds.OfCell(thresholds, scan);
    // The scan before this one vouches for its time, so that a stray stamp settles nothing.
    int settled = 0;
    while (settled < place
        && (place - settled > RECENT_SCANS_OF_CELL
            || !isWithinHorizon(scans.get(settled), scans.get(place - 1)))) {
      settle(scans.get(settled++), limits);
    }
    scans.subList(0, settled).clear();

    ScanHistory ofCell = copyOf(cells.get(cell));
    Map<Subject, ScanHistory> ofTerminals = new HashMap<>();
    for (RecentScan earlier : scans.subList(0, place - settled)) {
      replay(
          earlier,
          limits,
          ofCell,
          subject ->
              ofTerminals.computeIfAbsent(
                  subject, _ -> copyOf(histories.get(new Terminal(cell, subject)))));
    }
    Set<Subject> doubted =
        place == settled ? Set.of() : scans.get(place - settled - 1).judgedAs("degraded");
    return new CellStatistics(
            scan,
            limits,
            ofCell,
            subject -> {
              ScanHistory replayed = ofTerminals.get(subject);
              return replayed != null ? replayed : histories.get(new Terminal(cell, subject));
            })
        .observations(doubted);
  }

  /** Notes what a terminal's scan turned out to be. */
  public void learn(ScanObservation seen, String outcome, Severity severity) {
    seen.scan()
        .judgements
        .set(
            seen.place(),
            new RecentScan.Judgement(outcome, severity, seen.lossy(), seen.baseline().noiseMs()));
  }

  /** Settles the oldest scans of all cells if too many are kept. None may be due. */
  void makeRoom(Thresholds thresholds) {
    if (recentResults <= RECENT_RESULTS) {
      return;
    }
    List<RecentScan> all = new ArrayList<>();
    recent.forEach((_, kept) -> all.addAll(kept.scans));
    all.sort(Comparator.comparing((RecentScan scan) -> scan.time).thenComparing(scan -> scan.cell));
    for (int i = 0; i < all.size() && recentResults > RECENT_RESULTS * 3L / 4; i++) {
      String cell = all.get(i).cell;
      List<RecentScan> scans = recent.edit(cell, _ -> new Recent()).scans;
      settle(scans.removeFirst(), new ScanThresholds.OfCell(thresholds, all.get(i)));
      if (scans.isEmpty()) {
        recent.remove(cell);
      }
    }
  }

  private List<RecentScan> scansOf(String cell) {
    Recent kept = recent.get(cell);
    return kept == null ? List.of() : kept.scans;
  }

  private void settle(RecentScan scan, ScanThresholds.OfCell limits) {
    recentResults -= scan.results.size();
    replay(
        scan,
        limits,
        cells.edit(scan.cell, _ -> new ScanHistory()),
        subject -> histories.edit(new Terminal(scan.cell, subject), _ -> new ScanHistory()));
  }

  private static void replay(
      RecentScan scan,
      ScanThresholds.OfCell limits,
      ScanHistory cell,
      Function<Subject, ScanHistory> terminals) {
    for (int i = 0; i < scan.results.size(); i++) {
      TerminalResult result = scan.results.get(i);
      RttSample sample = result.sample();
      RecentScan.Judgement judged = scan.judgements.get(i);
      if (judged == null || !sample.isTimed()) {
        continue;
      }
      ScanHistory history = terminals.apply(result.subject());
      ScanThresholds own = limits.ofTerminal(result.subject());
      if (HEALTHY_LINK.contains(judged.outcome())) {
        history
            .dropTo(sample, own)
            .ifPresent(drop -> {
              history.addDrop(drop, DROPS_OF_TERMINAL);
              cell.addDrop(drop, DROPS_OF_CELL);
            });
        history.addHealthy(sample, own);
        cell.addHealthy(sample, limits.ofAll());
      } else {
        history.addFaulty(sample, scan.time.getEpochSecond(), judged, own);
      }
    }
  }

  private static boolean isWithinHorizon(RecentScan earlier, RecentScan later) {
    return later.time.getEpochSecond() - earlier.time.getEpochSecond() <= Step.HORIZON_SECONDS;
  }

  private static ScanHistory copyOf(@Nullable ScanHistory history) {
    return history == null ? new ScanHistory() : history.copy();
  }
}
