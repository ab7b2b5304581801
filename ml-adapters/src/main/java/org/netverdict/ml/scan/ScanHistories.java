package org.netverdict.ml.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Holds each terminal's history and sets a cell's scan beside it, for training and for scoring. */
public final class ScanHistories {
  private static final int CAPACITY = 1_000_000;
  private static final int DROPS_OF_TERMINAL = 8;
  private static final int DROPS_OF_CELL = 64;
  private static final Set<String> HEALTHY_LINK = Set.of("normal", "port_blocking");

  /** The cell is part of the key because tables number the terminals of each cell afresh. */
  record Terminal(String cell, Subject subject) {}

  private final Store<Terminal, ScanHistory> histories;
  private final Store<String, ScanHistory> cells;

  public ScanHistories(Site site, State state) {
    cells =
        state.store(
            new StoreSpec<>("cells", 1, String.class, ScanHistory.class),
            CAPACITY,
            (cell, history) -> true);
    histories =
        state.store(
            new StoreSpec<>("baselines", 1, Terminal.class, ScanHistory.class),
            CAPACITY,
            (terminal, history) -> site.isHome(terminal.subject()));
  }

  boolean knows(String cell, Subject subject) {
    return histories.get(new Terminal(cell, subject)) != null;
  }

  public List<ScanObservation> observe(CellScan cell, ScanThresholds tuning) {
    List<ProbeCounts> answers = cell.scans().stream().map(ProbeCounts::of).toList();
    List<RttSample> samples = samples(cell.scans(), answers);
    ScanHistory blank = new ScanHistory();
    List<CellStatistics.Member> members = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      HostScan scan = cell.scans().get(i);
      ScanHistory history = histories.get(new Terminal(cell.name(), scan.host()));
      members.add(
          CellStatistics.Member.of(
              scan, answers.get(i), samples.get(i), Objects.requireNonNullElse(history, blank)));
    }
    CellStatistics statistics =
        new CellStatistics(
            members, Objects.requireNonNullElse(cells.get(cell.name()), blank), tuning);
    return members.stream().map(member -> statistics.observe(cell.name(), member)).toList();
  }

  /** Takes a scan into its terminal's history, given what it turned out to be. */
  public void learn(ScanObservation seen, String outcome, ScanThresholds tuning) {
    if (!seen.isTimed()) {
      return;
    }
    ScanHistory history =
        histories.edit(new Terminal(seen.cell(), seen.scan().host()), _ -> new ScanHistory());
    if (HEALTHY_LINK.contains(outcome)) {
      ScanHistory cell = cells.edit(seen.cell(), _ -> new ScanHistory());
      history
          .dropTo(seen.sample(), tuning)
          .ifPresent(drop -> {
            history.addDrop(drop, DROPS_OF_TERMINAL);
            cell.addDrop(drop, DROPS_OF_CELL);
          });
      history.addHealthy(seen.sample(), tuning);
      cell.addHealthy(seen.sample(), tuning);
    } else {
      history.addFaulty(seen, tuning);
    }
  }

  private static List<RttSample> samples(List<HostScan> scans, List<ProbeCounts> answers) {
    double[] losses =
        ProbeLoss.shares(
            IntStream.range(0, scans.size())
                .filter(i -> answers.get(i).answered())
                .mapToObj(scans::get)
                .toList(),
            answers.stream().filter(ProbeCounts::answered).toList());
    List<RttSample> samples = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < scans.size(); i++) {
      samples.add(
          answers.get(i).answered()
              ? RttSample.of(scans.get(i).timing(), losses[next++])
              : RttSample.of(HostScan.Timing.NONE, 1));
    }
    return samples;
  }
}
