package org.netverdict.ml.nat;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.NatScore;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.Lazy;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.Predictor;

/** Scores each scanned host with the model that fits the ports scanned. */
final class NatAnalysis implements Analysis {
  private static final int HOSTS_AT_ONCE = 2048;

  /** What is kept of a scan until its step ends. */
  record Scanned(Subject host, Instant time, String key, PortResponses responses, boolean walked) {}

  /** The scans of the open step. */
  static final class Pending {
    List<Scanned> scans = new ArrayList<>();
  }

  private record Question(PortResponses responses, boolean walked, double coverage) {}

  private final Site site;
  private final Share share;
  private final Pending pending;
  private final Supplier<Model> model;
  private final Lazy<ProbeTree> tree;
  private final Map<PortSet, Predictor> predictors = new EnumMap<>(PortSet.class);

  private final Deque<Scanned> due = new ArrayDeque<>();

  // Most hosts of a network respond alike, so each pattern is scored once a step.
  private final Map<Question, NatScore> scored = new HashMap<>();

  // Readers give hosts that answered alike the same list.
  private final IdentityHashMap<List<PortRange>, PortResponses> alike = new IdentityHashMap<>();

  NatAnalysis(Site site, State state, Supplier<Model> model, Share share) {
    this.share = share;
    this.site = site;
    this.pending = state.single("pending", 1, Pending.class, Pending::new);
    this.model = model;
    this.tree = new Lazy<>(() -> ProbeTree.of(model.get()));
  }

  @Override
  public void observe(Event event, Step step) {
    // A table of response times says nothing about ports.
    if (event instanceof HostScan scan && scan.timing().sent() < 0 && share.owns(scan.host())) {
      pending.scans.add(
          new Scanned(
              scan.host(),
              scan.time(),
              scan.run(),
              scan.complete()
                  ? alike.computeIfAbsent(scan.ports(), _ -> PortResponses.of(scan))
                  : PortResponses.of(scan),
              scan.techniques().contains(HostScan.TREE_WALK)));
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    if (due.isEmpty()) {
      if (pending.scans.isEmpty()) {
        return;
      }
      alike.clear();
      scored.clear();
      due.addAll(pending.scans);
      pending.scans = new ArrayList<>();
    }

    for (int taken = 0; taken < HOSTS_AT_ONCE && !due.isEmpty(); taken++) {
      Scanned scan = due.remove();
      double coverage = step.rules().thresholds().at(scan.host(), "", "nat.min_coverage");
      NatScore like =
          scored.computeIfAbsent(
              new Question(scan.responses(), scan.walked(), coverage), _ -> score(scan, coverage));
      facts.accept(
          new NatScore(
              scan.host(),
              scan.time(),
              scan.key(),
              networkOf(scan.host()),
              like.model(),
              like.ports(),
              like.answers(),
              like.portSet(),
              like.probability(),
              like.modelF1(),
              like.openPorts()));
    }
  }

  @Override
  public boolean isBacklogged() {
    return !due.isEmpty();
  }

  private NatScore score(Scanned scan, double coverage) {
    PortResponses responses = scan.responses();
    if (scan.walked()) {
      return scored(scan, PortSet.ALL, ProbeTree.PART, tree.get().probability(responses.probes()));
    }
    for (PortSet set : PortSet.values()) {
      if (responses.coverage(set) >= coverage && model.get().hasClassifier(set.part())) {
        Predictor predictor =
            predictors.computeIfAbsent(
                set, _ -> new Predictor(model.get().classifier(set.part()), PortResponses.SCHEMA));
        return scored(scan, set, set.title(), predictor.distribution(responses.features(set))[1]);
      }
    }
    return new NatScore(
        scan.host(),
        scan.time(),
        scan.key(),
        networkOf(scan.host()),
        null,
        responses.scanned(),
        responses.answers(PortSet.ALL),
        "",
        Double.NaN,
        Double.NaN,
        responses.openPorts());
  }

  private String networkOf(Subject host) {
    Address address = host.address();
    return address == null ? "" : site.cellOf(address);
  }

  private NatScore scored(Scanned scan, PortSet set, String title, double probability) {
    PortResponses responses = scan.responses();
    ModelId id =
        scan.walked() ? new ModelId(title, model.get().card().version()) : model.get().id();
    return new NatScore(
        scan.host(),
        scan.time(),
        scan.key(),
        networkOf(scan.host()),
        id,
        responses.scanned(),
        responses.answers(set),
        title,
        probability,
        model.get().card().scores().getOrDefault(NatAnalysisType.scoreName(title), Double.NaN),
        responses.openPorts());
  }
}
