package org.netverdict.training.situation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Network;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.situation.Interpretation;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.SituationType;
import org.netverdict.ml.situation.Stage;
import org.netverdict.ml.situation.Symbol;
import org.netverdict.training.model.TrainingRequest;

/** One file of alerts, run through the real pipeline: what each alert meant, and the verdicts. */
final class Scenario {
  /** One alert that meant something for its host, or whose label says that it did. */
  record Entry(long minute, Interpretation meaning, Stage label) {}

  private static final class Log {
    final List<Entry> entries = new ArrayList<>();
    long aggression;
  }

  final Path file;
  final List<Verdict> verdicts = new ArrayList<>();
  final InfectedHosts.Picks picks = new InfectedHosts.Picks();
  long alerts;
  long setAside;
  boolean labelled;
  long firstMinute = Long.MAX_VALUE;
  long lastMinute = Long.MIN_VALUE;

  private final StageLabels labels;
  private final Map<Address, Log> logs = new TreeMap<>();
  private final Map<Signature, Integer> typeNumbers = new HashMap<>();
  private final IntStream.Builder typeSequence = IntStream.builder();
  private double[] types = new double[0];

  private Scenario(Path file, StageLabels labels) {
    this.file = file;
    this.labels = labels;
  }

  static Scenario run(Path file, SituationModel model, TrainingRequest request) {
    Scenario scenario = new Scenario(file, new StageLabels(request.labels()));
    Site site = site(request);
    AnalysisType recorded =
        new SituationType(
            new SituationType.Loaded(new ModelId("trial", ""), model), scenario::note);
    Pipeline pipeline =
        new Pipeline(site, State.inMemory(), request.rules().get(), Map.of(), List.of(recorded));
    List<Event> events = new ArrayList<>();
    request.reader().read(List.of(file), events::add);
    events.sort(Comparator.comparing(Event::time));
    scenario.alerts = events.stream().filter(IdsAlert.class::isInstance).count();
    scenario.take(pipeline.accept(events));
    scenario.take(pipeline.finish());
    scenario.verdicts.forEach(scenario.picks::add);
    scenario.types = scenario.typeSequence.build().asDoubleStream().toArray();
    return scenario;
  }

  private static Site site(TrainingRequest request) {
    String home = request.options().get("home_networks");
    if (home == null) {
      return Site.DEFAULT;
    }
    try {
      return new Site(
          Stream.of(home.split(",", -1)).map(network -> Network.parse(network.strip())).toList(),
          Map.of(),
          Map.of());
    } catch (IllegalArgumentException e) {
      throw new ModelException("--option home_networks: " + e.getMessage(), e);
    }
  }

  private void take(Results results) {
    if (!results.faults().isEmpty()) {
      throw new ModelException(file + ": " + results.faults().get(0).reason());
    }
    results.verdicts().stream().filter(verdict -> !verdict.quiet()).forEach(verdicts::add);
  }

  private void note(Address host, IdsAlert alert, Interpretation meaning) {
    long minute = Math.floorDiv(alert.time().getEpochSecond(), 60);
    firstMinute = Math.min(firstMinute, minute);
    lastMinute = Math.max(lastMinute, minute);
    Stage label = labels.of(alert);
    labelled |= label != null;
    setAside += meaning.setAside() ? 1 : 0;
    Log log = logs.computeIfAbsent(host, _ -> new Log());
    log.aggression += meaning.aggression();
    picks.add(host, alert, meaning);
    if (meaning.symbol() != Symbol.NOTHING) {
      typeSequence.add(typeNumbers.computeIfAbsent(alert.signature(), _ -> typeNumbers.size()));
    }
    if (meaning.symbol() != Symbol.NOTHING || (label != null && label != Stage.GOOD)) {
      log.entries.add(
          new Entry(lastMinute, meaning, Objects.requireNonNullElse(label, Stage.GOOD)));
    }
  }

  String name() {
    return String.valueOf(file.getFileName());
  }

  /** Returns the signatures of the alerts that meant something, numbered as they first came. */
  double[] types() {
    return types;
  }

  List<Entry> entries(Address host) {
    Log log = logs.get(host);
    return log == null ? List.of() : log.entries;
  }

  /**
   * Returns the hosts to learn from. Labels speak of an attack's targets, so in labelled data the
   * machines that mostly attack others are left out.
   */
  List<Address> targets() {
    return logs.entrySet().stream()
        .filter(log -> !labelled || log.getValue().aggression <= 0)
        .map(Map.Entry::getKey)
        .toList();
  }

  List<HostTimeline> timelines(SituationModel model) {
    return targets().stream().map(host -> new HostTimeline(entries(host), this, model)).toList();
  }
}
