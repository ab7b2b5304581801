package org.netverdict.ml.nat;

import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node of a decision tree. It asks whether a port gave one response, or a share is at most a
 * value.
 */
final class TreeNode implements Serializable {
  private static final long serialVersionUID = 1;

  private final int hosts;
  private final int natHosts;
  private int feature;
  private int value;
  private @Nullable TreeNode yes;
  private @Nullable TreeNode no;

  /** A leaf that this many training hosts reached. */
  TreeNode(int hosts, int natHosts) {
    this.hosts = hosts;
    this.natHosts = natHosts;
  }

  static boolean passes(int feature, int value, double actual) {
    return feature < Port.ALL.size() ? actual == value : actual <= value;
  }

  void split(int feature, int value, TreeNode yes, TreeNode no) {
    this.feature = feature;
    this.value = value;
    this.yes = yes;
    this.no = no;
  }

  /** The chance of a NAT device. A missing feature takes both branches, by their weights. */
  double probability(double[] features) {
    if (yes == null || no == null) {
      return (double) natHosts / hosts;
    }
    if (Double.isNaN(features[feature])) {
      return (yes.hosts * yes.probability(features) + no.hosts * no.probability(features)) / hosts;
    }
    return (passes(feature, value, features[feature]) ? yes : no).probability(features);
  }

  /** The features on a host's path, in order, up to and including the first that is missing. */
  void path(double[] features, Set<Integer> asked) {
    if (yes != null && no != null) {
      asked.add(feature);
      if (!Double.isNaN(features[feature])) {
        (passes(feature, value, features[feature]) ? yes : no).path(features, asked);
      }
    }
  }

  /** Makes a leaf of every node whose leaves all give the same answer, which saves probes. */
  void prune() {
    if (yes != null && no != null) {
      yes.prune();
      no.prune();
      if (yes.yes == null && no.yes == null && yes.isNat() == no.isNat()) {
        yes = null;
        no = null;
      }
    }
  }

  /** Adds every feature that the tree may ask for, and returns the most that one path needs. */
  int survey(Set<Integer> above, Set<Integer> all) {
    if (yes == null || no == null) {
      return above.size();
    }
    Set<Integer> asked = new HashSet<>(above);
    asked.add(feature);
    all.add(feature);
    return Math.max(yes.survey(asked, all), no.survey(asked, all));
  }

  private boolean isNat() {
    return natHosts * 2 >= hosts;
  }
}
