package org.netverdict.ml.scan;

import static java.util.Map.entry;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Thresholds;

/** Makes scans, and the thresholds to measure them with. */
final class Scans {
  static final Instant START = Instant.parse("2027-01-02T00:00:00Z");
  private static final Map<String, Double> VALUES =
      Map.ofEntries(
          entry("noise_ms", 10.0),
          entry("noise_share", 0.08),
          entry("noise_spreads", 5.5),
          entry("unknown_scatter", 0.11),
          entry("stray_loss", 0.01),
          entry("unloaded_rtt_ms", 15.0),
          entry("lossy_terminals", 3.0),
          entry("lossy_share", 0.33),
          entry("baseline_scans", 7.0),
          entry("lasting_scans", 8.0),
          entry("lasting_hours", 24.0),
          entry("lasting_scans_alone", 30.0),
          entry("chance_strays", 2.0),
          entry("chance_spreads", 3.0),
          entry("chance_share", 2.0));

  /** The terminal 10.0.0.9 has a noise of its own. */
  static final Thresholds THRESHOLDS =
      new Thresholds() {
        @Override
        public double of(String key) {
          return VALUES.get(key.substring("scan.".length()));
        }

        @Override
        public double of(Fact fact, String key) {
          return at(fact.subject(), fact.cell(), key);
        }

        @Override
        public double at(Subject subject, String cell, String key) {
          return key.equals("scan.noise_ms") && subject.equals(Subject.of("10.0.0.9"))
              ? 50
              : of(key);
        }
      };

  private Scans() {}

  /** Returns a table's scan of the terminals 10.0.0.0 and up, which lose nothing. */
  static CellScan cell(double hour, double... rtts) {
    return new CellScan(
        "plant", IntStream.range(0, rtts.length).mapToObj(i -> row(hour, i, rtts[i], 0)).toList());
  }

  static HostScan row(double hour, int terminal, double rtt, int lost) {
    Instant time = START.plusSeconds(Math.round(hour * 3600));
    return new HostScan(
        time,
        "run " + hour,
        Subject.of("10.0.0." + terminal),
        "plant",
        HostScan.Status.UP,
        "",
        Set.of(),
        List.of(),
        true,
        new HostScan.Timing(rtt, Double.NaN, Double.NaN, Double.NaN, 100, 100 - lost),
        "");
  }

  /** Returns Nmap's report on the ports 1001 to 1020, of which the given ones are silent. */
  static HostScan report(int terminal, Integer... silent) {
    List<PortRange> ports =
        IntStream.rangeClosed(1001, 1020)
            .mapToObj(port ->
                List.of(silent).contains(port)
                    ? new PortRange(
                        "tcp", port, 1, "filtered", "no-response", PortRange.Response.SILENT, false)
                    : new PortRange(
                        "tcp", port, 1, "closed", "reset", PortRange.Response.CLOSED, false))
            .toList();
    return new HostScan(
        START,
        "run",
        Subject.of("10.0.0." + terminal),
        "",
        HostScan.Status.UP,
        "",
        Set.of("syn"),
        ports,
        true,
        HostScan.Timing.smoothed(20),
        "");
  }
}
