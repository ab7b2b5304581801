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
public final class ScanAnalysis implements Analysis {
  private static final int HOSTS_AT_ONCE = 2048;
  private static final ScanScorer.Scores UNSCORED = new ScanScorer.Scores(Double.NaN, Double.NaN);

  /** The scans of the open step. */
  static final class Pending {
    List<HostScan> scans = new ArrayList<>();
  }

  private final Site site;
  private final Share share;
  private final Pending pending;
  private final ScanHistories baselines;
  private final Supplier<ScanScorer> scorer;
  private final BiConsumer<ScanObservation, Decision> listener;
  private final IdentityHashMap<Fact, ScanObservation> undecided = new IdentityHashMap<>();

  /**
   * The cells still to be judged in this step. One that was scanned again within the second is in
   * the next round too, because that scan needs this one as its baseline.
   */
  private final Deque<Deque<CellScan>> rounds = new ArrayDeque<>();

  private int round;

  /** The listener hears of each terminal's outcome, for evaluation. */
  public ScanAnalysis(
      Site site,
      State state,
      Supplier<ScanScorer> scorer,
      BiConsumer<ScanObservation, Decision> listener,
      Share share) {
    this.share = share;
    this.site = site;
    this.pending = state.single("pending", 1, Pending.class, Pending::new);
    this.baselines = new ScanHistories(site, state);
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
    ScanThresholds tuning = ScanThresholds.of(step.rules().thresholds());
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
    ScanThresholds tuning = ScanThresholds.of(step.rules().thresholds());
    for (Decision decision : decisions) {
      ScanObservation seen = decision.isJudgement() ? undecided.remove(decision.fact()) : null;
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

  private List<TerminalScan> findings(List<ScanObservation> cell, int round) {
    List<ScanScorer.Scores> scores =
        cell.stream().map(seen -> seen.isTimed() ? scorer.get().score(seen) : UNSCORED).toList();
    int terminals = (int) cell.stream().filter(seen -> seen.answers().answered()).count();
    int abnormal = (int) scores.stream().filter(score -> score.normal() < 0).count();
    List<TerminalScan> findings = new ArrayList<>();
    for (int i = 0; i < cell.size(); i++) {
      ScanObservation seen = cell.get(i);
      ScanScorer.Scores score = scores.get(i);
      HostScan scan = seen.scan();
      ProbeCounts answers = seen.answers();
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

  private static Map<String, Object> details(ScanObservation seen, ScanScorer.Scores score) {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("baseline", seen.baseline().source().name().toLowerCase(Locale.ROOT));
    if (seen.isTimed()) {
      details.put("rtt_ms", seen.sample().mean());
      details.put("usual_rtt_ms", seen.baseline().usual().mean());
      details.put("noise_ms", seen.baseline().noiseMs());
      details.put("lost_share", seen.sample().loss());
      details.put("low_snr_score", score.lowSnr());
    }
    Map<String, String> ports = ProbeCounts.portsByCause(seen.scan());
    if (!ports.isEmpty()) {
      details.put("ports", ports);
    }
    return details;
  }
}
