package org.netverdict.ml.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.TerminalScan;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.core.state.State;

/**
 * Scores the terminals of each scan, counts the abnormal ones by cell, and keeps their histories.
 */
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
  private final ScanHistories histories;
  private final Supplier<ScanScorer> scorer;
  private final BiConsumer<ScanObservation, Decision> listener;
  private final IdentityHashMap<Fact, ScanObservation> undecided = new IdentityHashMap<>();

  /** The cells that have a scan to be judged in this step, in turn. */
  private final Deque<String> due = new ArrayDeque<>();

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
    this.histories = new ScanHistories(site, state);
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
    Thresholds thresholds = step.rules().thresholds();
    if (due.isEmpty()) {
      if (pending.scans.isEmpty()) {
        return;
      }
      admitPending(step);
    }
    undecided.clear();
    // A cell's next scan needs this one's outcomes, so it waits for the next round.
    for (int left = due.size(); left > 0 && undecided.size() < HOSTS_AT_ONCE; left--) {
      String cell = due.remove();
      List<ScanObservation> seen = histories.observeNext(cell, thresholds);
      if (histories.isDue(cell)) {
        due.add(cell);
      }
      findings(seen).forEach(facts);
    }
  }

  @Override
  public boolean isBacklogged() {
    return !due.isEmpty();
  }

  @Override
  public void learn(List<Decision> decisions, Step step) {
    for (Decision decision : decisions) {
      ScanObservation seen = decision.isJudgement() ? undecided.remove(decision.fact()) : null;
      if (seen != null) {
        histories.learn(seen, decision.outcome(), decision.level());
        listener.accept(seen, decision);
      }
    }
    if (due.isEmpty()) {
      histories.makeRoom(step.rules().thresholds());
    }
  }

  private void admitPending(Step step) {
    addUnlisted(step);
    List<HostScan> scans = pending.scans;
    pending.scans = new ArrayList<>();
    scans.removeIf(scan -> !share.owns(CellScan.owner(scan, site)));
    Set<String> cells = new LinkedHashSet<>();
    for (List<CellScan> round : CellScan.rounds(scans, site)) {
      for (CellScan cell : round) {
        histories.add(cell);
        cells.add(cell.name());
      }
    }
    due.addAll(cells);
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
      Map<String, Predicate<Subject>> known = new HashMap<>();
      unlisted.stream()
          .filter(scan ->
              few
                  || known
                      .computeIfAbsent(
                          CellScan.cellOf(scan, site), cell -> histories.known(cell, scan.time()))
                      .test(scan.host()))
          .forEach(pending.scans::add);
    }
  }

  private List<TerminalScan> findings(List<ScanObservation> cell) {
    List<ScanScorer.Scores> scores =
        cell.stream().map(seen -> seen.isTimed() ? scorer.get().score(seen) : UNSCORED).toList();
    Predicate<ScanObservation> slow = seen -> scores.get(seen.place()).normal() < 0;
    int terminals = (int) cell.stream().filter(seen -> seen.result().counts().answered()).count();
    int abnormal = (int) cell.stream().filter(slow).count();
    ChanceDelays chance = new ChanceDelays(abnormal == 0 ? List.of() : cell, slow);
    double cellDoubt = abnormal == 0 ? 0 : chance.ofCell();
    boolean cellLossy = chance.isCellLossy();
    RecentScan scan = cell.getFirst().scan();
    String key = scan.key();
    List<TerminalScan> findings = new ArrayList<>();
    for (ScanObservation seen : cell) {
      ScanScorer.Scores score = scores.get(seen.place());
      TerminalResult result = seen.result();
      ProbeCounts counts = result.counts();
      RecentScan.Judgement earlier = scan.judgements.get(seen.place());
      TerminalScan finding =
          new TerminalScan(
              result.subject(),
              scan.time,
              key,
              scan.cell,
              scorer.get().id(),
              counts.answered(),
              seen.known(),
              result.timedOut(),
              result.fromTable(),
              score.normal(),
              abnormal,
              terminals,
              counts.silent(),
              counts.rejected(),
              counts.silentUdp(),
              counts.closedUdp(),
              slow.test(seen) ? chance.of(seen) : 0,
              cellDoubt,
              seen.clearlyLossy(),
              cellLossy,
              earlier == null ? "" : earlier.outcome() + " " + earlier.severity(),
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
    if (!seen.result().ports().isEmpty()) {
      details.put("ports", seen.result().ports());
    }
    return details;
  }
}
