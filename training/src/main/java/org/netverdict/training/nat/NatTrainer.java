package org.netverdict.training.nat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.netverdict.core.Words;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.ModelFile;
import org.netverdict.ml.nat.NatAnalysisType;
import org.netverdict.ml.nat.Port;
import org.netverdict.ml.nat.PortResponses;
import org.netverdict.ml.nat.PortSet;
import org.netverdict.ml.nat.ProbeTree;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.MethodResult;
import org.netverdict.training.model.Table;
import org.netverdict.training.model.Trainer;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instances;

/** Trains and evaluates the NAT models: one for each set of ports, and the tree for DT-FS. */
public final class NatTrainer implements Trainer {
  private static final int PAPER_SPLITS = 1000;
  private static final int PARTIAL_SPLITS = 100;
  private static final int SLOW_SPLITS = 10;
  private static final int MAX_PROBES = 10;

  @Override
  public String analysis() {
    return NatAnalysisType.NAME;
  }

  @Override
  public Map<String, String> algorithms() {
    Map<String, String> algorithms = new LinkedHashMap<>();
    NatAlgorithm.all(0, MAX_PROBES)
        .forEach(algorithm -> algorithms.put(algorithm.name(), algorithm.about()));
    return algorithms;
  }

  @Override
  public Map<String, String> options() {
    return new TreeMap<>(
        Map.of(
            "splits",
            "how many random 80/20 splits; by default 1000 for trees, 100 for their other"
                + " figures and 10 for the rest",
            "max_probes",
            "the most ports that DT-FS may ask of one host (10)"));
  }

  @Override
  public Model train(TrainingRequest request) {
    NatAlgorithm algorithm = named(request.algorithmOr(NatAlgorithm.DEFAULT), request);
    NatAlgorithm tree = named(ProbeTree.PART, request);
    List<LabelledHost> hosts = LabelledHost.read(request.data(), request);
    List<LabelledHost> test = test(request);
    List<PortSet> sets = trainable(hosts);
    Model.Builder model = request.modelBuilder(analysis(), algorithm.name(), PortResponses.SCHEMA);
    for (PortSet set : sets) {
      model.classifier(
          set.part(),
          algorithm.train(LabelledHost.dataset(LabelledHost.covering(hosts, set), set)));
      model.score(
          NatAnalysisType.scoreName(set.title()),
          measure(splits(hosts, test, set, request), algorithm, PARTIAL_SPLITS, request).f1());
    }
    PortSet widest = sets.get(0);
    model.classifier(
        ProbeTree.PART,
        tree.train(LabelledHost.dataset(LabelledHost.covering(hosts, widest), widest)));
    return model
        .score(
            NatAnalysisType.scoreName(ProbeTree.PART),
            measure(splits(hosts, test, widest, request), tree, PARTIAL_SPLITS, request).f1())
        .build();
  }

  @Override
  public Evaluation evaluate(TrainingRequest request) {
    List<LabelledHost> hosts = LabelledHost.read(request.data(), request);
    List<LabelledHost> test = test(request);
    if (request.model() != null) {
      return evaluate(
          ModelFile.load(analysis(), request.model(), PortResponses.SCHEMA),
          test.isEmpty() ? hosts : test);
    }
    List<PortSet> sets = trainable(hosts);
    PortSet widest = sets.get(0);
    HostSplits byHost = splits(hosts, test, widest, request);
    HostSplits byPattern =
        HostSplits.byPattern(LabelledHost.covering(hosts, widest), widest, request.seed());
    List<NatAlgorithm> algorithms =
        new ArrayList<>(
            request.algorithm() == null
                ? known(request)
                : List.of(named(request.algorithm(), request)));
    NatAlgorithm trivial = new NatAlgorithm("no open port", "", "", true, NoOpenPort::new);
    algorithms.add(trivial);
    List<MethodResult> methods = new ArrayList<>();
    Table protocols =
        Table.of(
            "F1 for NAT, as the mean over the splits",
            "method",
            "splits",
            "F1",
            "paper",
            "by pattern",
            "by pattern, pooled",
            "mean probes",
            "most probes");
    for (NatAlgorithm algorithm : algorithms) {
      HostSplits.Measured measured = measure(byHost, algorithm, PAPER_SPLITS, request);
      HostSplits.Measured unseen = measure(byPattern, algorithm, PAPER_SPLITS, request);
      methods.add(
          algorithm.equals(trivial)
              ? measured.pooled().asBaseline()
              : measured.pooled().withPaper(algorithm.paper()));
      protocols.add(
          algorithm.name(),
          test.isEmpty() ? count(algorithm, PAPER_SPLITS, request) : 1,
          measured.f1(),
          algorithm.paper(),
          unseen.f1(),
          unseen.pooled().of("nat").f1(),
          measured.probes().getAverage(),
          measured.probes().getMax());
    }
    Table partial = partialModels(hosts, test, algorithms.get(0), request);
    return new Evaluation(
        analysis(),
        List.of(
            "%s of %s cover the port set \"%s\"."
                .formatted(
                    Words.number(LabelledHost.covering(hosts, widest).size()),
                    Words.count(hosts.size(), "labelled host"),
                    widest.title()),
            test.isEmpty()
                ? "Random 80/20 splits by host, as in the paper; the confusion matrices add up all"
                    + " splits."
                : "Trained on the data and measured on the test files.",
            "Split by pattern, no test host has a twin in training. Test sets then differ greatly"
                + " in size, so the F1 of all their hosts pooled is given too.",
            "The figures are the models' own, before the rule that silence is undetermined."),
        methods,
        List.of(protocols, partial));
  }

  @Override
  public Instances features(TrainingRequest request) {
    return LabelledHost.dataset(LabelledHost.read(request.data(), request), PortSet.ALL);
  }

  private static Table partialModels(
      List<LabelledHost> hosts,
      List<LabelledHost> test,
      NatAlgorithm algorithm,
      TrainingRequest request) {
    Table partial =
        Table.of("Models for partial scans: " + algorithm.name(), "port set", "ports", "F1");
    trainable(hosts).stream()
        .skip(1)
        .forEach(set ->
            partial.add(
                set.title(),
                set.size(),
                measure(splits(hosts, test, set, request), algorithm, PARTIAL_SPLITS, request)
                    .f1()));
    return partial;
  }

  private Evaluation evaluate(Model model, List<LabelledHost> hosts) {
    List<MethodResult> methods = new ArrayList<>();
    List<PortSet> sets =
        Stream.of(PortSet.values())
            .filter(set ->
                model.hasClassifier(set.part()) && !LabelledHost.covering(hosts, set).isEmpty())
            .toList();
    if (sets.isEmpty()) {
      throw new ModelException(
          "no labelled host was scanned on the ports that the model reads; scan with nmap -sS -sU"
              + " -F");
    }
    for (PortSet set : sets) {
      methods.add(
          HostSplits.given(List.of(), LabelledHost.covering(hosts, set), set)
              .measure(
                  model.card().algorithm() + " on " + set.title(),
                  1,
                  _ -> model.classifier(set.part()))
              .pooled());
    }
    methods.add(
        HostSplits.given(List.of(), LabelledHost.covering(hosts, sets.get(0)), sets.get(0))
            .measure("no open port", 1, _ -> new NoOpenPort())
            .pooled()
            .asBaseline());
    return new Evaluation(
        analysis(),
        List.of(
            "The model was trained on "
                + model.card().data()
                + "; its figures count only if this is other data."),
        methods,
        List.of());
  }

  private static List<PortSet> trainable(List<LabelledHost> hosts) {
    List<PortSet> sets =
        Stream.of(PortSet.values())
            .filter(set ->
                LabelledHost.covering(hosts, set).stream().map(LabelledHost::nat).distinct().count()
                    == 2)
            .toList();
    if (sets.isEmpty()) {
      throw new ModelException(
          "the data needs both NAT devices and ordinary hosts, scanned on Nmap's 20 commonest TCP"
              + " ports at least; nmap -sS -sU -F is best");
    }
    return sets;
  }

  private static List<LabelledHost> test(TrainingRequest request) {
    return request.test().isEmpty() ? List.of() : LabelledHost.read(request.test(), request);
  }

  private static HostSplits splits(
      List<LabelledHost> hosts, List<LabelledHost> test, PortSet set, TrainingRequest request) {
    List<LabelledHost> covered = LabelledHost.covering(hosts, set);
    return test.isEmpty()
        ? HostSplits.byHost(covered, set, request.seed())
        : HostSplits.given(covered, LabelledHost.covering(test, set), set);
  }

  private static HostSplits.Measured measure(
      HostSplits splits, NatAlgorithm algorithm, int ifQuick, TrainingRequest request) {
    return splits.measure(algorithm.name(), count(algorithm, ifQuick, request), algorithm::train);
  }

  private static int count(NatAlgorithm algorithm, int ifQuick, TrainingRequest request) {
    return (int) request.number("splits", algorithm.quick() ? ifQuick : SLOW_SPLITS, 1, 10_000);
  }

  private static List<NatAlgorithm> known(TrainingRequest request) {
    return NatAlgorithm.all(
        request.seed(), (int) request.number("max_probes", MAX_PROBES, 1, Port.ALL.size()));
  }

  private static NatAlgorithm named(String name, TrainingRequest request) {
    return NatAlgorithm.named(name, known(request), request.seed());
  }
}
