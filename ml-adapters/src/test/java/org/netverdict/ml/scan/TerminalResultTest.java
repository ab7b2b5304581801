package org.netverdict.ml.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.ml.scan.Scans.cell;
import static org.netverdict.ml.scan.Scans.report;
import static org.netverdict.ml.scan.Scans.row;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.netverdict.core.event.HostScan;

class TerminalResultTest {
  private static List<Double> losses(HostScan... cell) {
    return TerminalResult.of(List.of(cell)).stream().map(result -> result.sample().loss()).toList();
  }

  @Test
  void scatteredSilenceIsLossButARunOrAPortSilentEverywhereIsAFirewall() {
    assertThat(
            losses(
                report(1, 1003, 1010, 1015),
                report(2, 1005, 1006, 1007, 1015),
                report(3, 1015),
                report(4)))
        .containsExactly(0.1, 0.0, 0.0, 0.0);
  }

  @Test
  void inATableOnlyTheSameCountOnMostTerminalsIsAFirewall() {
    assertThat(losses(row(0, 1, 20, 4), row(0, 2, 20, 4), row(0, 3, 20, 4))).containsOnly(0.0);
    assertThat(losses(row(0, 1, 20, 4), row(0, 2, 20, 5), row(0, 3, 20, 100)))
        .containsExactly(0.04, 0.05, 1.0);
  }

  @Test
  void silentPortsAreListedByCause() {
    assertThat(TerminalResult.of(List.of(report(1, 1003, 1010))).getFirst().ports())
        .isEqualTo(Map.of("no_response", "tcp/1003,1010"));
  }

  @Test
  void addressesThatNmapLeftOutAreRecoveredOnlyIfTheyAddUp() {
    assertThat(unlisted("nmap -F 10.0.0.0/30 --exclude 10.0.0.3", 3))
        .containsExactly("10.0.0.0", "10.0.0.2");
    assertThat(unlisted("nmap -S 10.0.9.9 10.0.0.1-3", 3)).containsExactly("10.0.0.2", "10.0.0.3");
    assertThat(unlisted("nmap -iL targets 10.0.0.1-3", 9)).isEmpty();
  }

  private static List<String> unlisted(String command, int total) {
    HostScan up = report(1);
    HostScan listed =
        new HostScan(
            up.time(),
            up.run(),
            up.host(),
            "",
            up.status(),
            "",
            up.techniques(),
            up.ports(),
            true,
            up.timing(),
            "",
            new HostScan.Scope(command, 1, total - 1, total, true));
    return UnlistedHosts.of(List.of(listed)).stream().map(scan -> scan.host().toString()).toList();
  }
}
