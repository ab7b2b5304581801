package org.netverdict.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.core.UserError;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.PortRange;

/** Checks every row of the expected.tsv files that come with other projects' samples. */
class ExpectedFilesTest {
  private interface Check {
    void of(Map<String, String> row, Path file) throws IOException;
  }

  @TestFactory
  Stream<DynamicTest> snortFilesGiveTheExpectedAlerts() throws IOException {
    return rows("snort", ExpectedFilesTest::alerts);
  }

  @TestFactory
  Stream<DynamicTest> suricataFilesGiveTheExpectedAlertsAndFlows() throws IOException {
    return rows(
        "suricata",
        (row, file) -> {
          alerts(row, file);
          totals(
              Read.of(file).flows(),
              row.get("flow_event_packets").replace("-", "0"),
              row.get("flow_event_bytes").replace("-", "0"));
        });
  }

  @TestFactory
  Stream<DynamicTest> scansGiveTheExpectedHostsAndPorts() throws IOException {
    return rows("nmap", ExpectedFilesTest::scans);
  }

  @TestFactory
  Stream<DynamicTest> flowExportsGiveTheExpectedTotals() throws IOException {
    return rows("flow-exports", ExpectedFilesTest::exports);
  }

  @ParameterizedTest
  @CsvSource({
    "lldos/snort-inside.csv,alerts",
    "lldos/realsecure-dmz.csv,alerts",
    "ait/russellmitchell.csv.gz,alerts",
    "darpa98/week1.csv.gz,counts",
    "lte-scan/set1.csv,scans",
    "nat/port-responses.csv,ports",
    "cptc/team05.eve.jsonl.gz,suricata"
  })
  void publicDataSetsAreReadWithNoOptions(String name, String format) throws IOException {
    Read read = Read.of(Reference.file("data/" + name)).clean();
    assertThat(read.format()).isEqualTo(format);
    assertThat(read.events()).hasSizeGreaterThan(500);
  }

  private static Stream<DynamicTest> rows(String format, Check check) throws IOException {
    return Reference.expected(format).stream()
        .map(row ->
            DynamicTest.dynamicTest(
                row.get("file"),
                () -> check.of(row, Reference.file("formats/" + format + "/" + row.get("file")))));
  }

  private static void alerts(Map<String, String> row, Path file) throws IOException {
    List<IdsAlert> alerts = Read.of(file).clean().all(IdsAlert.class);
    assertThat(alerts).hasSize(Integer.parseInt(row.get("alerts")));
    assertThat(alerts.stream().map(alert -> Read.brief(alert).split(" ", 2)[0]).distinct())
        .hasSize(Integer.parseInt(row.get("distinct_rules")));
    if (alerts.isEmpty()) {
      return;
    }
    String ends =
        Stream.of("src", "src_port", "dst", "dst_port")
            .map(name -> row.get("first_" + name).replaceAll("^-$", "-1"))
            .collect(Collectors.joining(" "));
    assertThat(Read.brief(alerts.get(0)))
        .isEqualTo(
            row.get("first_gid:sid:rev")
                + " "
                + Flow.transport(Flow.protocol(row.get("first_proto")))
                + " "
                + ends);
    String time = row.get("first_time");
    Instant read = alerts.get(0).time();
    if (time.contains("T")) {
      assertThat(read)
          .isEqualTo(
              OffsetDateTime.parse(time.replaceAll("(\\+\\d\\d)(\\d\\d)$", "$1:$2")).toInstant());
    } else if (row.get("file").matches(".*(all-fields|log-json).*")) {
      // These have epoch seconds, which are preferred to the sensor's local text.
      assertThat(Files.readString(file)).contains(read.getEpochSecond() + ",");
      assertThat(time).endsWith(written(read, ":mm:ss.SSSSSS"));
    } else {
      assertThat(
              Stream.of("MM/dd", "MM/dd/yy", "MM/dd/yyyy")
                      .map(date -> written(read, date + "-HH:mm:ss.SSSSSS"))
                      .toList()
                      .contains(time)
                  || time.equals(written(read, "MMM ppd HH:mm:ss")))
          .as("%s as %s", time, read)
          .isTrue();
    }
  }

  private static void scans(Map<String, String> row, Path file) throws IOException {
    Read read = Read.of(file).clean();
    List<HostScan> hosts = read.all(HostScan.class);
    assertThat(hosts.stream().map(HostScan::host).distinct())
        .hasSize(Integer.parseInt(row.get("distinct_addresses")));
    assertThat(read.assumptions().contains("incomplete"))
        .isEqualTo(row.get("complete").equals("no"));
    if (row.get("scanner").startsWith("masscan")) {
      // Its eight elements are banners and a ping reply of one host, which has two open ports.
      assertThat(PortRange.open(read.only(HostScan.class).ports())).containsExactly(80, 443);
      return;
    }
    assertThat(hosts).hasSize(Integer.parseInt(row.get("host_elements")));
    assertThat(hosts.stream().filter(host -> host.status() == HostScan.Status.DOWN))
        .hasSize(Integer.parseInt(row.get("hosts_down")));
    assertThat(hosts.stream().filter(host -> !Double.isNaN(host.timing().meanMs())))
        .hasSize(Integer.parseInt(row.get("hosts_with_times")));
    assertThat(ports(hosts, PortRange::state))
        .isEqualTo(counts(row.get("listed_ports_by_state") + "," + row.get("extraports_by_state")));
    if (!hosts.isEmpty()) {
      List<HostScan.Scope> runs =
          List.copyOf(
              hosts.stream()
                  .collect(Collectors.toMap(HostScan::run, HostScan::scope, (one, other) -> one))
                  .values());
      assertThat(runs).hasSize(Integer.parseInt(row.get("runs")));
      assertThat(
              "down="
                  + runs.stream().mapToInt(HostScan.Scope::down).sum()
                  + ",up="
                  + runs.stream().mapToInt(HostScan.Scope::up).sum())
          .isEqualTo(row.get("runstats"));
    }
    // This edited file gives 65,519 reasons for 65,509 ports. The count of ports stands.
    String reasons = row.get("reasons_as_written").replace("resets=65526", "resets=65516");
    assertThat(ports(hosts, PortRange::reason)).isEqualTo(counts(reasons.replace("s=", "=")));
  }

  private static void exports(Map<String, String> row, Path file) throws IOException {
    if (row.get("format").equals("nfdump binary")) {
      assertThatThrownBy(() -> Read.of(file))
          .isInstanceOf(UserError.class)
          .hasMessageContaining("nfdump -r FILE -o csv");
      return;
    }
    Read read = Read.of(file).clean();
    assertThat(read.events()).hasSize(Integer.parseInt(row.get("records")));
    List<CountSample> samples = read.all(CountSample.class);
    if (samples.isEmpty()) {
      totals(read.flows(), row.get("packets"), row.get("bytes"));
    } else {
      assertThat(samples.stream().mapToDouble(CountSample::packets).sum())
          .isEqualTo(Double.parseDouble(row.get("packets")));
      assertThat(samples.stream().mapToDouble(CountSample::bytes).sum())
          .isEqualTo(Double.parseDouble(row.get("bytes")));
    }
    if (!read.events().isEmpty()) {
      // Flows come by their ends and keep milliseconds, so the file's first is looked for.
      long first =
          LocalDateTime.parse(row.get("first_record_time").replace('/', '-').replace(' ', 'T'))
              .toInstant(ZoneOffset.UTC)
              .toEpochMilli();
      assertThat(
              Stream.concat(
                  read.flows().stream().map(flow -> flow.startMillis),
                  samples.stream().map(sample -> sample.time().toEpochMilli())))
          .contains(first);
    }
  }

  private static void totals(List<Flow> flows, String packets, String bytes) {
    assertThat(
            flows.stream().mapToLong(flow -> flow.packets + Math.max(flow.reversePackets, 0)).sum())
        .isEqualTo(Long.parseLong(packets));
    assertThat(flows.stream().mapToLong(flow -> flow.bytes + Math.max(flow.reverseBytes, 0)).sum())
        .isEqualTo(Long.parseLong(bytes));
  }

  private static Map<String, Integer> ports(List<HostScan> hosts, Function<PortRange, String> key) {
    return hosts.stream()
        .flatMap(host -> host.ports().stream())
        .collect(Collectors.toMap(key, PortRange::count, Integer::sum));
  }

  private static Map<String, Integer> counts(String list) {
    return Arrays.stream(list.split(",", -1))
        .filter(pair -> pair.contains("="))
        .map(pair -> pair.split("=", -1))
        .collect(Collectors.toMap(pair -> pair[0], pair -> Integer.valueOf(pair[1]), Integer::sum));
  }

  private static String written(Instant time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time.atOffset(ZoneOffset.UTC));
  }
}
