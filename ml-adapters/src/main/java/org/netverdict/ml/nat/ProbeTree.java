package org.netverdict.ml.nat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.ModelFile;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * One decision tree on single ports, so that DT-FS can walk it probe by probe. Thread-safe once
 * trained.
 */
public final class ProbeTree extends AbstractClassifier {
  public static final String PART = "dt-fs";

  private static final long serialVersionUID = 1;

  private final int maxProbes;
  private final long seed;
  private TreeNode root = new TreeNode(1, 0);

  public ProbeTree(int maxProbes, long seed) {
    this.maxProbes = maxProbes;
    this.seed = seed;
  }

  /** The tree of the given model file or, without one, of the shipped model. */
  public static ProbeTree load(@Nullable Path file) {
    return of(ModelFile.load(NatAnalysisType.NAME, file, PortResponses.SCHEMA));
  }

  static ProbeTree of(Model model) {
    if (model.classifier(PART) instanceof ProbeTree tree) {
      return tree;
    }
    throw new ModelException("the nat model's tree for DT-FS is damaged; train it again");
  }

  /** The next port to probe on a host with these responses so far; empty at a leaf. */
  public Optional<Port> next(HostScan soFar) {
    double[] probes = PortResponses.of(soFar).probes();
    return path(probes).stream()
        .filter(place -> Double.isNaN(probes[place]))
        .findFirst()
        .map(Port.ALL::get);
  }

  /** Every port that a walk may probe. */
  public List<Port> ports() {
    Set<Integer> all = new TreeSet<>();
    root.survey(Set.of(), all);
    return all.stream().map(Port.ALL::get).toList();
  }

  /** The most probes that one host can get. */
  public int longestWalk() {
    return root.survey(Set.of(), new HashSet<>());
  }

  @Override
  public void buildClassifier(Instances data) {
    root =
        new TreeGrower(data, Port.ALL.size(), Integer.MAX_VALUE, maxProbes, new Random(seed))
            .grow(IntStream.range(0, data.size()).toArray());
    root.prune();
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    double nat = probability(row.toDoubleArray());
    return new double[] {1 - nat, nat};
  }

  double probability(double[] probes) {
    return root.probability(probes);
  }

  public Set<Integer> path(double[] probes) {
    Set<Integer> asked = new LinkedHashSet<>();
    root.path(probes, asked);
    return asked;
  }
}
