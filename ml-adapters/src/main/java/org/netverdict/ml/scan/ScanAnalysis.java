package org.netverdict.ml.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.TerminalScan;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;

/** Scores the terminals of each scan, counts the abnormal ones by cell, and keeps the baselines. */
final class ScanAnalysis implements Analysis {
  private static final int HOSTS_AT_ONCE = 2048;
  private static final Scorer.Scores UNSCORED = new Scorer.Scores(Double.NaN, Double.NaN);

  /** The scans of the open step. */
  static final class Pending {
    List<HostScan> scans = new ArrayList<>();
  }

  private final Site site;
  private final Share share;
  private final Pending pending;
  private final Baselines baselines;
  private final Supplier<Scorer> scorer;
  private final BiConsumer<Observation, Decision> listener;
  private final IdentityHashMap<Fact, Observation> undecided = new IdentityHashMap<>();

  /**
   * The cells still to be judged in this step. One that was scanned again within the second is in
   * the next round too, because that scan needs this one as its baseline.
   */
  private final Deque<Deque<CellScan>> rounds = new ArrayDeque<>();

  private int round;

  /** The listener hears of each terminal's outcome, for evaluation. */
  ScanAnalysis(
      Site site,
      State state,
      Supplier<Scorer> scorer,
      BiConsumer<Observation, Decision> listener,
      Share share) {
    this.share = share;
    this.site = site;
    this.pending = state.single("pending", 1, Pending.class, Pending::new);
    this.baselines = new Baselines(site, state);
    this.scorer = scorer;
    this.listener = listener;
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof HostScan scan && !scan.techniques().contains(HostScan.TREE_WALK)) {
      pending.scans.add(scan);
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    if (rounds.isEmpty()) {
      if (pending.scans.isEmpty()) {
        return;
      }
      addUnlisted(step);
      pending.scans.removeIf(scan -> !share.owns(CellScan.owner(scan, site)));
      CellScan.rounds(pending.scans, site).forEach(cells -> rounds.add(new ArrayDeque<>(cells)));
      pending.scans = new ArrayList<>();
      round = 0;
      if (rounds.isEmpty()) {
        return;
      }
    }
    undecided.clear();
    Tuning tuning = Tuning.of(step.rules().thresholds());
    Deque<CellScan> cells = rounds.element();
    try {
      while (!cells.isEmpty() && undecided.size() < HOSTS_AT_ONCE) {
        findings(baselines.observe(cells.remove(), tuning), round).forEach(facts);
      }
    } finally {
      if (cells.isEmpty()) {
        rounds.remove();
        round++;
      }
    }
  }

  @Override
  public boolean isBacklogged() {
    return !rounds.isEmpty();
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    Tuning tuning = Tuning.of(step.rules().thresholds());
    for (Decision decision : decisions) {
      Observation seen = decision.isJudgement() ? undecided.remove(decision.fact()) : null;
      if (seen != null) {
        baselines.learn(seen, decision.outcome(), tuning);
        listener.accept(seen, decision);
      }
    }
  }

  /** Of a sparse network's many unused addresses, only those that once answered are of interest. */
  private void addUnlisted(Step step) {
    Map<String, List<HostScan>> runs =
        pending.scans.stream()
            .filter(scan -> scan.scope().down() > 0)
            .collect(Collectors.groupingBy(HostScan::run, LinkedHashMap::new, Collectors.toList()));
    for (List<HostScan> run : runs.values()) {
      List<HostScan> unlisted = UnlistedHosts.of(run);
      boolean few =
          unlisted.size()
              <= (run.size() + unlisted.size())
                  * step.rules().thresholds().of("scan.unlisted_share");
      unlisted.stream()
          .filter(scan -> few || baselines.knows(CellScan.cellOf(scan, site), scan.host()))
          .forEach(pending.scans::add);
    }
  }

  private List<TerminalScan> findings(List<Observation> cell, int round) {
    List<Scorer.Scores> scores =
        cell.stream().map(seen -> seen.isTimed() ? scorer.get().score(seen) : UNSCORED).toList();
    int terminals = (int) cell.stream().filter(seen -> seen.answers().answered()).count();
    int abnormal = (int) scores.stream().filter(score -> score.normal() < 0).count();
    List<TerminalScan> findings = new ArrayList<>();
    for (int i = 0; i < cell.size(); i++) {
      Observation seen = cell.get(i);
      Scorer.Scores score = scores.get(i);
      HostScan scan = seen.scan();
      Answers answers = seen.answers();
      TerminalScan finding =
          new TerminalScan(
              scan.host(),
              scan.time(),
              seen.cell() + " " + scan.run() + " " + round,
              seen.cell(),
              scorer.get().id(),
              answers.answered(),
              baselines.knows(seen.cell(), scan.host()),
              scan.status() == HostScan.Status.TIMED_OUT,
              scan.timing().sent() >= 0,
              score.normal(),
              abnormal,
              terminals,
              answers.silent(),
              answers.rejected(),
              answers.silentUdp(),
              answers.closedUdp(),
              details(seen, score));
      undecided.put(finding, seen);
      findings.add(finding);
    }
    return findings;
  }

  private static Map<String, Object> details(Observation seen, Scorer.Scores score) {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("baseline", seen.yardstick().source().name().toLowerCase(Locale.ROOT));
    if (seen.isTimed()) {
      details.put("rtt_ms", seen.sample().mean());
      details.put("usual_rtt_ms", seen.yardstick().usual().mean());
      details.put("noise_ms", seen.yardstick().noiseMs());
      details.put("lost_share", seen.sample().loss());
      details.put("low_snr_score", score.lowSnr());
    }
    Map<String, String> ports = Answers.portsByCause(seen.scan());
    if (!ports.isEmpty()) {
      details.put("ports", ports);
    }
    return details;
  }
}
