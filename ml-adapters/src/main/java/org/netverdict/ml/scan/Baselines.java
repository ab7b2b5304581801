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
final class Baselines {
  private static final int CAPACITY = 1_000_000;
  private static final int DROPS_OF_TERMINAL = 8;
  private static final int DROPS_OF_CELL = 64;
  private static final Set<String> HEALTHY_LINK = Set.of("normal", "port_blocking");

  /** The cell is part of the key because tables number the terminals of each cell afresh. */
  record Terminal(String cell, Subject subject) {}

  private final Store<Terminal, History> histories;
  private final Store<String, History> cells;

  Baselines(Site site, State state) {
    cells =
        state.store(
            new StoreSpec<>("cells", 1, String.class, History.class),
            CAPACITY,
            (cell, history) -> true);
    histories =
        state.store(
            new StoreSpec<>("baselines", 1, Terminal.class, History.class),
            CAPACITY,
            (terminal, history) -> site.isHome(terminal.subject()));
  }

  boolean knows(String cell, Subject subject) {
    return histories.get(new Terminal(cell, subject)) != null;
  }

  List<Observation> observe(CellScan cell, Tuning tuning) {
    List<Answers> answers = cell.scans().stream().map(Answers::of).toList();
    List<Sample> samples = samples(cell.scans(), answers);
    History blank = new History();
    List<Yardsticks.Member> members = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      HostScan scan = cell.scans().get(i);
      History history = histories.get(new Terminal(cell.name(), scan.host()));
      members.add(
          Yardsticks.Member.of(
              scan, answers.get(i), samples.get(i), Objects.requireNonNullElse(history, blank)));
    }
    Yardsticks yardsticks =
        new Yardsticks(members, Objects.requireNonNullElse(cells.get(cell.name()), blank), tuning);
    return members.stream().map(member -> yardsticks.observe(cell.name(), member)).toList();
  }

  /** Takes a scan into its terminal's history, given what it turned out to be. */
  void learn(Observation seen, String outcome, Tuning tuning) {
    if (!seen.isTimed()) {
      return;
    }
    History history =
        histories.edit(new Terminal(seen.cell(), seen.scan().host()), unused -> new History());
    if (HEALTHY_LINK.contains(outcome)) {
      History cell = cells.edit(seen.cell(), unused -> new History());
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

  private static List<Sample> samples(List<HostScan> scans, List<Answers> answers) {
    double[] losses =
        Losses.shares(
            IntStream.range(0, scans.size())
                .filter(i -> answers.get(i).answered())
                .mapToObj(scans::get)
                .toList(),
            answers.stream().filter(Answers::answered).toList());
    List<Sample> samples = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < scans.size(); i++) {
      samples.add(
          answers.get(i).answered()
              ? Sample.of(scans.get(i).timing(), losses[next++])
              : Sample.of(HostScan.Timing.NONE, 1));
    }
    return samples;
  }
}
