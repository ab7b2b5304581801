package org.netverdict.app.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.MIN_RTT_MS;
import static org.netverdict.core.event.TcpMetric.RTT_MS;
import static org.netverdict.core.event.TcpMetric.RWND_LIMITED;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleCompiler;

/** Scans and TCP samples that come late give every verdict that they give in order. */
class LateResultsTest {
  private static final Instant START = Instant.parse("2027-01-02T00:00:00Z");
  private static final RuleSet RULES =
      new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(null, Map.of());

  private static Instant at(long second) {
    return START.plusSeconds(second);
  }

  private static List<Event> scan(int hour, int terminals, IntToDoubleFunction rtt) {
    return IntStream.range(0, terminals)
        .<Event>mapToObj(i ->
            new HostScan(
                at(hour * 3600L),
                "run " + hour,
                Subject.of("10.20.0." + i),
                "",
                HostScan.Status.UP,
                "",
                Set.of(),
                List.of(range("tcp", 1, 65_535, i == 0), range("udp", 1, 65_535, true)),
                true,
                HostScan.Timing.smoothed(rtt.applyAsDouble(i)),
                ""))
        .toList();
  }

  private static PortRange range(String protocol, int first, int count, boolean silent) {
    return silent && protocol.equals("tcp")
        ? new PortRange(
            protocol, first, count, "filtered", "no-response", PortRange.Response.SILENT, false)
        : new PortRange(
            protocol, first, count, "closed", "reset", PortRange.Response.CLOSED, false);
  }

  private static List<Event> transfer(long from, String client, boolean healthy) {
    Map<TcpMetric, Double> metrics =
        Map.of(
            THROUGHPUT_MBPS,
            healthy ? 20.0 : 4,
            RTT_MS,
            healthy ? 35.0 : 90,
            MIN_RTT_MS,
            20.0,
            LOSS,
            healthy ? 0.001 : 0.01,
            BACKLOG,
            1.0,
            RWND_LIMITED,
            0.0);
    return IntStream.range(0, 200)
        .<Event>mapToObj(i ->
            new TcpSample(
                at(from).plusMillis(100L * i),
                Subject.of(client),
                Subject.of("10.0.0.5"),
                true,
                metrics,
                ""))
        .toList();
  }

  private static List<Verdict> run(List<List<Event>> parts) {
    Pipeline pipeline = new Pipeline(Site.DEFAULT, State.inMemory(), RULES, Map.of());
    List<Results> all = new ArrayList<>(parts.stream().map(pipeline::accept).toList());
    all.add(pipeline.finish());
    assertThat(all).allMatch(results -> results.faults().isEmpty());
    return all.stream()
        .flatMap(results -> results.verdicts().stream())
        .filter(verdict ->
            !verdict.quiet()
                && Set.of("scan", "nat", "spot").contains(verdict.analysis())
                && verdict.time().isBefore(at(1_000_000)))
        .toList();
  }

  private static List<String> verdicts(List<List<Event>> parts) {
    return run(parts).stream()
        .map(verdict ->
            "%s %s %s %s"
                .formatted(
                    verdict.time(), verdict.subject(), verdict.outcome(), verdict.severity()))
        .toList();
  }

  private static String untimed(String verdict) {
    return verdict.substring(verdict.indexOf(' '));
  }

  private static List<String> ordered(List<List<Event>> parts) {
    return verdicts(
        List.of(
            parts.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Event::time))
                .toList()));
  }

  @Test
  void scansInAnyOrderGiveEachVerdictOnce() {
    List<List<Event>> scans =
        new ArrayList<>(
            List.of(
                scan(0, 6, _ -> 20),
                scan(5, 6, i -> i == 3 ? 200 : 21),
                scan(9, 6, _ -> 19),
                scan(14, 6, i -> 150 + i),
                scan(23, 6, _ -> 20)));
    List<String> expected = ordered(scans);
    assertThat(expected).filteredOn(verdict -> verdict.contains("congestion")).hasSize(6);
    assertThat(expected).anyMatch(verdict -> verdict.contains("10.20.0.3 low_snr"));

    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      Collections.shuffle(scans, random);
      List<String> given = verdicts(scans);
      assertThat(given).containsAll(expected).doesNotHaveDuplicates();
      // What a scan seemed to be before its baseline came is not withdrawn, but is never a cause.
      assertThat(given)
          .filteredOn(verdict -> !expected.contains(verdict))
          .allMatch(verdict -> verdict.contains("port_blocking"));
    }
  }

  @Test
  void aScanStampedYearsAheadCostsNoOther() {
    List<Event> healthy = scan(0, 6, _ -> 20);
    List<Event> congested = scan(2, 6, _ -> 150);
    assertThat(verdicts(List.of(healthy, scan(90_000, 6, _ -> 150), congested)))
        .isEqualTo(ordered(List.of(healthy, congested)));
  }

  @Test
  void aHealthyTransferThatComesAfterTheSlowOneIsStillItsHistory() {
    List<Event> healthy = transfer(0, "10.20.0.11", true);
    List<Event> slow = transfer(80_000, "10.20.0.11", false);
    List<Event> recovered = transfer(81_000, "10.20.0.11", true);
    List<String> expected = ordered(List.of(healthy, slow, recovered));
    assertThat(expected).hasSize(2).first().asString().contains("undetermined");

    assertThat(verdicts(List.of(slow, recovered, healthy))).isEqualTo(expected);
    assertThat(verdicts(List.of(healthy, recovered, slow))).isEqualTo(expected);
    assertThat(verdicts(List.of(healthy, slow.subList(100, 200), slow.subList(0, 100), recovered)))
        .map(LateResultsTest::untimed)
        .isEqualTo(expected.stream().map(LateResultsTest::untimed).toList());
    assertThat(verdicts(List.of(healthy, slow, recovered, healthy, slow))).isEqualTo(expected);
  }

  @Test
  void aThirdClientThatComesLateShowsAllThreeThatItIsTheServer() {
    List<List<Event>> parts = new ArrayList<>();
    for (int client = 1; client <= 3; client++) {
      parts.add(transfer(0, "10.20." + client + ".11", true));
      parts.add(transfer(600, "10.20." + client + ".11", false));
    }
    List<String> expected = ordered(parts);
    assertThat(expected).filteredOn(verdict -> verdict.contains(" server ")).hasSize(3);

    assertThat(verdicts(parts))
        .map(LateResultsTest::untimed)
        .containsAll(expected.stream().map(LateResultsTest::untimed).toList());
  }

  @ParameterizedTest
  @ValueSource(longs = {7200, 300_000_000})
  void aSampleStampedAheadCostsOnlyItself(long ahead) {
    List<Event> healthy = transfer(0, "10.20.0.11", true);
    List<Event> slow = transfer(60, "10.20.0.11", false);
    List<Event> stray = transfer(ahead, "10.20.0.11", true).subList(0, 1);

    assertThat(verdicts(List.of(healthy, slow.subList(0, 25), stray, slow.subList(25, 200))))
        .isEqualTo(ordered(List.of(healthy, slow)));
  }
}
