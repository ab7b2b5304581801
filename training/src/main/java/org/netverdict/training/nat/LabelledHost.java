package org.netverdict.training.nat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Words;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Schema;
import org.netverdict.ml.nat.PortResponses;
import org.netverdict.ml.nat.PortSet;
import org.netverdict.training.model.LabelledScans;
import org.netverdict.training.model.TrainingRequest;
import weka.core.Instances;

/** A host to train or measure on. */
record LabelledHost(PortResponses responses, boolean nat) {
  private static final Set<String> YES = Set.of("1", "true", "yes", "nat");
  private static final Set<String> NO = Set.of("0", "false", "no", "not_nat");

  static List<LabelledHost> read(List<Path> files, TrainingRequest request) {
    List<LabelledHost> hosts = new ArrayList<>();
    for (HostScan scan : LabelledScans.read(files, request)) {
      if (YES.contains(scan.label()) || NO.contains(scan.label())) {
        hosts.add(new LabelledHost(PortResponses.of(scan), YES.contains(scan.label())));
      } else if (!scan.label().isEmpty()) {
        throw new ModelException(
            "host %s has the label %s; use nat or not_nat, or 1 or 0"
                .formatted(Words.quoted(scan.host().toString()), Words.quoted(scan.label())));
      }
    }
    return hosts;
  }

  /** The hosts on which every port of the set was scanned. */
  static List<LabelledHost> covering(List<LabelledHost> hosts, PortSet set) {
    return hosts.stream().filter(host -> host.responses().coverage(set) == 1).toList();
  }

  static Instances dataset(List<LabelledHost> hosts, PortSet set) {
    Instances data = PortResponses.SCHEMA.dataset("netverdict-nat");
    hosts.forEach(host -> data.add(Schema.row(host.responses().features(set), host.nat() ? 1 : 0)));
    return data;
  }
}
