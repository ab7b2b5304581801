package org.netverdict.core;

import java.util.ArrayList;
import java.util.List;

/** What the pipeline made of a batch of events. Quiet verdicts are included. */
public record Results(List<Verdict> verdicts, List<SeriesPoint> points, List<Fault> faults) {
  public static Results empty() {
    return new Results(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  public void add(Results more) {
    verdicts.addAll(more.verdicts);
    points.addAll(more.points);
    faults.addAll(more.faults);
  }

  public boolean isEmpty() {
    return verdicts.isEmpty() && points.isEmpty() && faults.isEmpty();
  }
}
