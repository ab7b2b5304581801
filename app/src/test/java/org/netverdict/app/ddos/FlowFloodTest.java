package org.netverdict.app.ddos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.netverdict.app.ddos.Traffic.START;
import static org.netverdict.app.ddos.Traffic.number;
import static org.netverdict.app.ddos.Traffic.outcomes;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.Tick;
import org.netverdict.core.state.State;

class FlowFloodTest {
  private static final List<String> ONE_INCIDENT = List.of("attack 10.0.0.5", "ended 10.0.0.5");

  private final Traffic traffic = new Traffic(600);

  private Verdict theAttack(String kind, double rate) {
    List<Verdict> verdicts = traffic.verdicts();
    assertThat(outcomes(verdicts)).isEqualTo(ONE_INCIDENT);
    assertThat(verdicts.get(0).evidence()).containsEntry("kind", kind);
    assertThat(number(verdicts.get(0), "rate")).isCloseTo(rate, withinPercentage(20));
    assertThat(verdicts.get(1).incident()).isEqualTo(verdicts.get(0).incident());
    return verdicts.get(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 15, 100, 108, 109})
  void aSmallSynFloodBesideADownloadIsFoundWithinThreeSeconds(int start) {
    traffic.syn(500).during(start, start + 30);
    traffic.of(Flow.TCP, 0x18, 1, 60_000, 1500).from("203.0.113.1", 1).during(10, 300);
    Verdict attack = theAttack("syn", 500);
    assertThat(attack.time().getEpochSecond()).isLessThanOrEqualTo(START + start + 3);
    assertThat(attack.evidence().get("filter").toString())
        .startsWith("dst host 10.0.0.5")
        .endsWith("dst port 80");
  }

  @ParameterizedTest
  @CsvSource({
    "udp, 17, -1, 9999, 100, 300, 100, 100000", "udp, 17, -1, 53, 300, 100, 64, 300",
        "udp, 17, -1, 80, 200, 10, 1400, 200",
    "udp, 17, -1, 9999, 1, 30000, 1400, 1", "udp, 17, -1, 53, 1, 30000, 60, 1",
        "udp, 17, -1, 443, 50, 600, 1200, 50",
    "icmp, 1, 0, 2048, 50, 100, 84, 50", "icmp, 1, 0, 2048, 1, 2000, 1028, 1",
        "ip, 47, 0, 0, 200, 200, 600, 5000",
    "reflection, 17, 123, -1, 100, 50, 468, 100", "reflection, 17, 53, -1, 20, 1000, 1400, 20"
  })
  void eachKindOfFloodIsNamed(
      String kind,
      int protocol,
      int sourcePort,
      int port,
      int records,
      int packets,
      int bytes,
      int sources) {
    traffic
        .of(protocol, -1, records, packets, bytes)
        .from("198.18.0.0", sources)
        .ports(sourcePort, port)
        .during(100, 130);
    assertThat(theAttack(kind, records * packets).related()).isNotEmpty();
  }

  @Test
  void downloadsCrowdsScansAndBackscatterAreNothing() {
    traffic
        .of(Flow.TCP, 0x10, 1, 30_000, 52)
        .from("10.0.0.5", 1)
        .to("203.0.113.1", 1)
        .during(100, 160);
    traffic
        .udp(1, 60_000, 1350)
        .from("203.0.113.2", 1)
        .to("10.0.0.6", 1)
        .ports(443, 50_000)
        .during(100, 160);
    traffic
        .udp(1, 6000, 70)
        .from("10.0.0.6", 1)
        .to("203.0.113.2", 1)
        .ports(50_000, 443)
        .during(100, 160);
    traffic
        .connections(500)
        .during(0, 100)
        .connections(4000)
        .during(100, 120)
        .syn(120)
        .during(100, 120);
    traffic.syn(3000).from("203.0.113.3", 1).to("10.0.0.7", 1).ports(40_000, -1).during(200, 220);
    traffic
        .of(Flow.TCP, 0x14, 3000, 1, 40)
        .from("10.0.0.7", 1)
        .to("203.0.113.3", 1)
        .ports(-1, 40_000)
        .during(200, 220);
    traffic
        .udp(200, 15, 80)
        .to("10.0.1.53", 1)
        .ports(-1, 53)
        .during(0, 200)
        .udp(200, 30, 80)
        .to("10.0.1.53", 1)
        .ports(-1, 53)
        .during(150, 200);
    assertThat(outcomes(traffic.verdicts())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 8080, 100", "0, 53, 64", "0, 80, 1400", "14, 8080, 100"})
  void aUdpFloodOnAHostWithNoHistoryIsFound(int start, int port, int bytes) {
    traffic.udp(300, 100, bytes).ports(-1, port).during(start, start + 30);
    theAttack("udp", 30_000);
  }

  @Test
  void aNetworkThatIsBusyWithQuicFromTheStartIsNothing() {
    traffic.udp(600, 12, 900).to("10.0.4.1", 250).ports(443, -1).during(0, 100);
    assertThat(traffic.verdicts()).isEmpty();
  }

  @Test
  void aFloodIsChartedInWholeWindows() {
    List<SeriesPoint> points =
        Traffic.pipeline(State.inMemory())
            .accept(traffic.syn(600).during(100, 160).events())
            .points();
    assertThat(points)
        .filteredOn(point -> point.series().equals("ddos_flood"))
        .hasSize(6)
        .allSatisfy(
            point -> assertThat(point.values().get("rate")).isCloseTo(600, withinPercentage(5)));
  }

  @Test
  void oneSampleIsNoFloodButManyAre() {
    traffic.syn(1).sampled(4096).to("10.0.0.6", 1).during(100, 101);
    traffic
        .connections(60)
        .sampled(4096)
        .to("10.0.1.7", 1)
        .during(0, 200)
        .syn(6)
        .sampled(4096)
        .to("10.0.1.7", 1)
        .during(100, 200);
    traffic.syn(25).sampled(4096).during(100, 130);
    theAttack("syn", 25 * 4096);
  }

  @Test
  void longFlowsAreSpreadOverTheirDuration() {
    traffic.udp(20, 60_000, 100).from("198.18.0.0", 20).lasting(60).during(100, 340);
    traffic.udp(20, 3000, 100).from("198.18.0.0", 20).to("10.0.1.6", 1).lasting(300).during(0, 600);
    theAttack("udp", 20_000);
  }

  @Test
  void recordsThatComeMinutesLateAreStillJudged() {
    traffic.syn(600).late(240).during(100, 160);
    assertThat(theAttack("syn", 600).evidence())
        .containsEntry("attack_start", Instant.ofEpochSecond(START + 100).toString());
  }

  @Test
  void thePacketsThatTwoExportersSeeCountOnce() {
    traffic.syn(1000).via("edge", "core").during(100, 130);
    theAttack("syn", 1000);
  }

  @Test
  void aFloodThatTwoExportersShareIsTheirSum() {
    traffic.syn(1000).via("east").during(100, 130).syn(1000).via("west").during(100, 130);
    theAttack("syn", 2000);
  }

  @Test
  void pulsesAreOneIncident() {
    for (int start = 60; start < 330; start += 65) {
      traffic.syn(800).during(start, start + 5);
    }
    theAttack("syn", 800);
  }

  @Test
  void aFloodSpreadOverANetworkIsOneIncidentForTheNetwork() {
    traffic
        .syn(3000)
        .to("10.0.7.1", 250)
        .during(100, 130)
        .udp(500, 200, 64)
        .to("10.0.8.1", 20)
        .during(100, 130);
    assertThat(outcomes(traffic.verdicts()))
        .containsExactly(
            "attack 10.0.7.0/24", "attack 10.0.8.0/24", "ended 10.0.7.0/24", "ended 10.0.8.0/24");
  }

  @Test
  void aHomeHostThatFloodsIsNamedOverIpv6Too() {
    traffic
        .of(Flow.TCP, Traffic.SYN, 100, 20, 60)
        .from("fd00::7", 1)
        .to("2001:db8::1", 1)
        .during(100, 130);
    List<Verdict> verdicts = traffic.verdicts();
    assertThat(outcomes(verdicts))
        .containsExactly(
            "attack 2001:db8::1", "attack fd00::7", "ended 2001:db8::1", "ended fd00::7");
    assertThat(verdicts.get(1).evidence()).containsEntry("direction", "outbound");
  }

  @Test
  void onlyALargeGrowthIsAnnouncedAgain() {
    traffic.udp(100, 50, 64).during(100, 200).udp(100, 5000, 64).during(200, 220);
    assertThat(traffic.verdicts())
        .extracting(Verdict::severity)
        .containsExactly(Severity.HIGH, Severity.CRITICAL, Severity.LOW);
  }

  @Test
  void theEndOfInputEndsNothingButTicksDo() {
    List<Event> events = new ArrayList<>(new Traffic(60).syn(600).during(40, 60).events());
    assertThat(outcomes(Traffic.judge(events))).containsExactly("attack 10.0.0.5");
    events.add(new Tick(Instant.ofEpochSecond(START + 400)));
    assertThat(outcomes(Traffic.judge(events))).isEqualTo(ONE_INCIDENT);
  }

  @Test
  void aCaptureExportedInOneSecondStillGivesEachIncident() {
    traffic.syn(600).during(60, 90).syn(600).during(300, 330);
    FlowBatch all = new FlowBatch(Instant.ofEpochSecond(START + 600), "router", 16);
    Flow flow = new Flow();
    traffic
        .events()
        .forEach(
            batch -> IntStream.range(0, batch.size()).forEach(i -> all.add(batch.read(i, flow))));
    assertThat(outcomes(Traffic.judge(List.of(all))))
        .containsExactly("attack 10.0.0.5", "ended 10.0.0.5", "attack 10.0.0.5");
  }

  @Test
  void restartsChangeNoVerdict(@TempDir Path folder) {
    traffic
        .udp(50, 30, 90)
        .ports(-1, 53)
        .during(0, 250)
        .udp(100, 300, 64)
        .via("edge", "router")
        .during(150, 180);
    traffic.syn(600).from("10.0.9.9", 1).to("10.0.3.3", 1).during(160, 200);
    List<FlowBatch> events = traffic.events();
    List<Verdict> verdicts = new ArrayList<>();
    for (int from = 0; from < events.size(); from += 81) {
      try (StateFolder storage = StateFolder.open(folder)) {
        State state = State.on(storage);
        verdicts.addAll(
            Traffic.pipeline(state)
                .accept(events.subList(from, Math.min(events.size(), from + 81)))
                .verdicts());
        state.save();
        storage.commit();
      }
    }
    assertThat(verdicts).hasSize(6).isEqualTo(traffic.verdicts());
  }
}
