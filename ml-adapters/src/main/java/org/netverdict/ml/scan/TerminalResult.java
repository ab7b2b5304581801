package org.netverdict.ml.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;

/**
 * What is kept of one terminal's scan.
 *
 * @param sample its mean is NaN unless the terminal itself answered and was timed
 * @param fromTable whether this is a row of probe counts
 * @param ports those that gave no ordinary answer, by cause
 */
public record TerminalResult(
    Subject subject,
    ProbeCounts counts,
    RttSample sample,
    boolean fromTable,
    boolean timedOut,
    Map<String, String> ports,
    String label) {
  static List<TerminalResult> of(List<HostScan> cell) {
    List<ProbeCounts> counts = cell.stream().map(ProbeCounts::of).toList();
    double[] losses = ProbeLoss.shares(counts, place -> cell.get(place).ports());
    List<TerminalResult> results = new ArrayList<>(cell.size());
    for (int i = 0; i < losses.length; i++) {
      HostScan scan = cell.get(i);
      results.add(
          new TerminalResult(
              scan.host(),
              counts.get(i),
              RttSample.of(
                  counts.get(i).answered() ? scan.timing() : HostScan.Timing.NONE, losses[i]),
              scan.timing().sent() >= 0,
              scan.status() == HostScan.Status.TIMED_OUT,
              ProbeCounts.portsByCause(scan),
              scan.label()));
    }
    return results;
  }

  /** Returns the rows of a table that came in parts, with their losses as if it had come whole. */
  static List<TerminalResult> joined(List<TerminalResult> parts) {
    if (!parts.stream().allMatch(TerminalResult::fromTable)) {
      return parts;
    }
    double[] losses =
        ProbeLoss.shares(parts.stream().map(TerminalResult::counts).toList(), _ -> List.of());
    return IntStream.range(0, losses.length)
        .mapToObj(i -> parts.get(i).withLoss(losses[i]))
        .toList();
  }

  /** Tells whether the other is this same result, read again. */
  boolean isSameAs(TerminalResult other) {
    return withLoss(0).equals(other.withLoss(0));
  }

  private TerminalResult withLoss(double loss) {
    RttSample changed =
        new RttSample(sample.mean(), sample.deviation(), sample.max(), sample.min(), loss);
    return new TerminalResult(subject, counts, changed, fromTable, timedOut, ports, label);
  }
}
