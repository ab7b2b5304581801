package org.netverdict.ml.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Holds each terminal's history and sets a cell's scan beside it, for training and for scoring. */
final class Baselines {
  private static final int CAPACITY = 1_000_000;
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
    List<@Nullable Yardstick> own = new ArrayList<>();
    List<Sample> baselines = new ArrayList<>();
    for (HostScan scan : cell.scans()) {
      History history = histories.get(new Terminal(cell.name(), scan.host()));
      Yardstick yardstick = history == null ? null : history.yardstick(tuning);
      own.add(yardstick);
      if (yardstick != null) {
        baselines.add(yardstick.usual());
      }
    }
    if (baselines.isEmpty()) {
      // A terminal that is rescanned alone is still held against the neighbours it had.
      Optional.ofNullable(cells.get(cell.name()))
          .map(history -> history.yardstick(tuning))
          .ifPresent(past -> baselines.add(past.usual()));
    }
    Yardstick shared =
        Yardstick.ofCell(
            baselines,
            samples.stream().filter(sample -> !Double.isNaN(sample.mean())).toList(),
            tuning);
    return IntStream.range(0, samples.size())
        .mapToObj(
            i ->
                new Observation(
                    cell.scans().get(i),
                    cell.name(),
                    answers.get(i),
                    samples.get(i),
                    Objects.requireNonNullElse(own.get(i), shared)))
        .toList();
  }

  /** Takes a scan into its terminal's history, given what it turned out to be. */
  void learn(Observation seen, String outcome, Tuning tuning) {
    if (!seen.isTimed()) {
      return;
    }
    History history =
        histories.edit(new Terminal(seen.cell(), seen.scan().host()), unused -> new History());
    if (HEALTHY_LINK.contains(outcome)) {
      history.addHealthy(seen.sample(), tuning);
      cells.edit(seen.cell(), unused -> new History()).addHealthy(seen.sample(), tuning);
    } else {
      history.addFaulty(
          seen.sample(),
          seen.sample().loss() > seen.yardstick().usual().loss(),
          seen.scan().time(),
          tuning);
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
