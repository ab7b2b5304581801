package org.netverdict.app.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;
import tools.jackson.databind.JsonNode;

/** The shipped pack on recorded traffic, which gives the figures of docs/traffic.md. */
class RecordedTrafficTest {
  @TempDir Path folder;

  /** Returns the pack's verdicts of at least that severity, as "outcome subject". */
  private Set<String> verdicts(String file, int severity) throws IOException {
    Path site =
        Files.writeString(
            folder.resolve("site.yaml"),
            "home_networks: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 147.32.0.0/16]\n"
                + "analyses: [traffic]\n");
    Set<String> found = new TreeSet<>();
    for (JsonNode verdict :
        Cli.run("analyze", "--config", site, "--out", "-", Cli.reference("data/" + file + ".gz"))
            .documents()) {
      if (verdict.at("/event/severity").asInt() >= severity
          && verdict.at("/netverdict/analysis").asString().equals("traffic")) {
        found.add(
            verdict.at("/netverdict/outcome").asString()
                + " "
                + verdict.at("/netverdict/subject").asString());
      }
    }
    return found;
  }

  @ParameterizedTest
  @CsvSource({
    "traffic/scan-syn.pcap, 47, port_scan 10.0.0.140",
    "traffic/scan-ack.pcap, 47, port_scan 10.0.0.135",
    "traffic/guessing-ssh.pcap, 47, guessing 147.32.80.40",
    "traffic/controller-1.pcap, 47, beacon 147.32.80.37",
    "traffic/iot23-8-1.binetflow, 47, beacon 192.168.100.113",
    "traffic/iot23-20-1.binetflow, 47, beacon 192.168.100.103",
    "traffic/iot23-44-1.binetflow, 47, beacon 192.168.1.199",
    "traffic/mal-win1.binetflow, 21, beacon 192.168.1.112",
    "alerts/infection-2022-02-08.eve, 47, spam 10.2.8.102"
  })
  void theCulpritAloneIsNamed(String file, int severity, String verdict) throws IOException {
    assertThat(verdicts(file, severity)).containsExactly(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "normal-dns.binetflow, 47",
    "normal-desktop.binetflow, 47",
    "flood-syn-one-source.pcap, 21",
    "flood-syn-spoofed.pcap, 21",
    "flood-snmp.pcap, 21",
    "flood-isakmp.pcap, 21"
  })
  void benignHostsAndFloodsAreLeftAlone(String file, int severity) throws IOException {
    assertThat(verdicts("traffic/" + file, severity)).isEmpty();
  }

  @Test
  void theUniversitysBotIsFoundAmongFewOthers() throws IOException {
    assertThat(verdicts("traffic/university-morning.binetflow", 47))
        .contains("spam 147.32.84.165")
        .hasSizeLessThanOrEqualTo(3);
  }
}
