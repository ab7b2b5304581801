package org.netverdict.app.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;

/** The real Nmap, in a network namespace of its own that has only a loopback. */
class ProbingTest {
  @TempDir Path folder;

  private Path config(String scan) throws IOException {
    return Files.writeString(folder.resolve("netverdict.yaml"), "scan: {" + scan + "}\n");
  }

  private Path isolated(String environment) throws IOException, InterruptedException {
    Path nmap =
        Files.writeString(
            folder.resolve("isolated-nmap"),
            "#!/bin/sh\nexec unshare -rn sh -c 'ip link set lo up && "
                + environment
                + " exec nmap \"$@\"' nmap \"$@\"\n");
    assertThat(nmap.toFile().setExecutable(true)).isTrue();
    boolean works = new ProcessBuilder(nmap.toString(), "--version").start().waitFor() == 0;
    assumeTrue(works || System.getenv("CI") != null, "needs nmap, ip and network namespaces");
    return config("networks: [127.0.0.0/29], nmap: ./isolated-nmap, rescan_rate: 5000");
  }

  @Test
  void nothingIsProbedOutsideTheListedNetworks() throws IOException {
    assertThat(Cli.run("scan", "nat", "127.0.0.1", "--config", config("nmap: ./absent")).err())
        .contains("nothing is probed until");
    Path config = config("networks: [127.0.0.0/29], nmap: ./absent");
    assertThat(Cli.run("scan", "nat", "127.0.0.0/28", "--config", config).err())
        .contains("127.0.0.8 is outside");
    assertThat(Cli.run("scan", "nat", "127.0.0.0/8", "--config", config).err())
        .contains("at most 65,536");
    assertThat(Cli.run("scan", "nat", "127.0.0.1 -sV", "--config", config).err())
        .contains("is not an address");
    assertThat(Cli.run("scan", "nat", "127.0.0.1", "--config", config, "--dry-run").out())
        .contains("Plan: 1 host", "5 packets a second");
    assertThat(Cli.run("scan", "nat", "127.0.0.1", "--config", config).err())
        .contains("install Nmap");
  }

  @Test
  void theWalkReachesALeafWithFewProbes() throws Exception {
    Cli run =
        Cli.run(
            "scan",
            "nat",
            "127.0.0.2",
            "127.0.0.3",
            "--config",
            isolated(""),
            "--rate",
            "200",
            "--all",
            "--out",
            "-");
    assertThat(run.verdicts()).containsExactly("nat not_nat 127.0.0.2", "nat not_nat 127.0.0.3");
    assertThat(run.documents().get(0).at("/netverdict/evidence/ports_probed").asInt())
        .isBetween(1, 10);
    assertThat(run.err()).startsWith("Plan: 2 hosts");
  }

  @Test
  void missingPrivilegeIsExplained() throws Exception {
    Cli run = Cli.run("scan", "nat", "127.0.0.2", "--config", isolated("NMAP_UNPRIVILEGED=1"));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("run as root");
  }

  @Test
  void aConclusiveRescanTakesOnlyOwnHostsOffTheList() throws Exception {
    Path config = isolated("");
    Path state = folder.resolve("state");
    Path table =
        Files.writeString(
            folder.resolve("cell.csv"),
            """
            time,terminal,sent,answered,mean_rtt_ms
            2020-01-02T10:00:00Z,127.0.0.2,100,100,1
            2020-01-02T10:00:00Z,127.0.0.3,100,100,1
            2020-01-02T10:00:00Z,127.0.0.4,100,90,80
            2020-01-02T10:00:00Z,127.0.0.9,100,0,
            """);
    Cli.run("analyze", table, "--state", state, "--config", config);
    assertThat(state.resolve("rescan.txt"))
        .content()
        .contains("due 2020-01-02T10:05:00Z\n127.0.0.4\n", "due 2020-01-02T17:00:00Z\n127.0.0.9\n");

    Cli run =
        Cli.run("scan", "rescan", "--state", state, "--config", config, "--all", "--out", "-");
    assertThat(run.verdicts())
        .filteredOn(verdict -> verdict.startsWith("scan"))
        .containsExactly("scan normal 127.0.0.4");
    assertThat(run.err()).contains("1 outside your networks");
    assertThat(state.resolve("rescan.txt"))
        .content()
        .contains("127.0.0.9")
        .doesNotContain("127.0.0.4");
  }
}
