package org.netverdict.ml.scan;

/**
 * One terminal's scan beside what is usual for it.
 *
 * @param place the terminal's index in the scan
 * @param known whether it was timed in an earlier scan
 * @param lossy whether it lost too much for its delay to be a longer route
 * @param clearlyLossy whether it lost more than the usual and stray probes account for
 * @param healthyMs its round-trip times in its latest healthy scans
 * @param slowScans how many scans in a row, before this one, were equally slow
 * @param doubted whether its last scan could not tell the cause of a delay
 */
@SuppressWarnings("ArrayRecordComponent")
public record ScanObservation(
    RecentScan scan,
    int place,
    ScanThresholds thresholds,
    ScanBaseline baseline,
    boolean known,
    boolean lossy,
    boolean clearlyLossy,
    double[] healthyMs,
    int slowScans,
    boolean doubted) {
  public TerminalResult result() {
    return scan.results.get(place);
  }

  public String cell() {
    return scan.cell;
  }

  public RttSample sample() {
    return result().sample();
  }

  public boolean isTimed() {
    return sample().isTimed();
  }

  public double[] features() {
    return baseline.features(sample());
  }
}
