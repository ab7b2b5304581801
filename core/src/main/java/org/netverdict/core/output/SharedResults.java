package org.netverdict.core.output;

import java.util.List;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Verdict;
import org.netverdict.core.state.Backlog;

/** What the workers of a cluster have found. One member at a time delivers it to each output. */
public interface SharedResults {
  /** Chart points that were made together. */
  record Points(List<SeriesPoint> points) {}

  Backlog<Verdict> verdicts(String output);

  Backlog<Points> charts(String output);
}
