package org.netverdict.app.ddos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.netverdict.app.ddos.Traffic.number;
import static org.netverdict.app.ddos.Traffic.outcomes;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Flow;

/** What tells a flood from everyday traffic, whatever the ports and the exporter. */
class FloodBehaviourTest {
  private static final String PEER = "203.0.113.90";

  private final Traffic traffic = new Traffic(500);

  private Verdict theAttack(String kind, double rate) {
    List<Verdict> verdicts = traffic.verdicts();
    assertThat(outcomes(verdicts)).containsExactly("attack 10.0.0.5", "ended 10.0.0.5");
    assertThat(verdicts.getFirst().evidence()).containsEntry("kind", kind);
    assertThat(number(verdicts.getFirst(), "rate")).isCloseTo(rate, withinPercentage(20));
    return verdicts.getFirst();
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "60, 0", "60, 1"})
  void anAnsweredTransferOnAnyPortIsNothingThoughItsAnswersAreExportedLater(
      int timeout, int delay) {
    traffic
        .udp(1, 13_000 * timeout, 1420)
        .from(PEER, 1)
        .ports(49_200, 8443)
        .lasting(timeout)
        .during(120, 240);
    traffic
        .udp(1, 900 * timeout, 124)
        .from("10.0.0.5", 1)
        .to(PEER, 1)
        .ports(8443, 49_200)
        .lasting(timeout)
        .late(delay)
        .during(120, 240);
    assertThat(traffic.verdicts()).isEmpty();
  }

  @Test
  void inOneDirectionAPeerThatIsLongKnownMayTransferButAStrangerFloods() {
    traffic.udp(1, 40, 1420).from(PEER, 1).to("10.0.1.6", 1).ports(49_200, 8443).during(0, 240);
    traffic
        .udp(1, 13_000, 1420)
        .from(PEER, 1)
        .to("10.0.1.6", 1)
        .ports(49_200, 8443)
        .during(240, 270);
    traffic.udp(1, 2200, 1420).from(PEER, 1).ports(49_200, 8443).during(30, 330);
    assertThat(number(traffic.verdicts().getLast(), "duration_s")).isEqualTo(300);
    theAttack("udp", 2200);
  }

  @Test
  void callsAndPollsAreNothingInOneDirectionOrBoth() {
    for (int call = 0; call < 120; call++) {
      traffic
          .udp(1, 500, 200)
          .from(PEER, 1)
          .ports(20_000 + 2 * call, 12_000 + 2 * call)
          .lasting(10)
          .during(100, 160);
    }
    for (int poll = 0; poll < 500; poll += 120) {
      traffic
          .udp(1, 900, 1400)
          .from("10.0.7.1", 1)
          .to("10.0.2.9", 1)
          .ports(161, 50_000)
          .during(poll, poll + 1);
      traffic
          .udp(1, 900, 1400)
          .from(PEER, 1)
          .to("10.0.3.9", 1)
          .ports(161, 50_000)
          .during(poll, poll + 1);
      traffic
          .udp(1, 900, 80)
          .from("10.0.3.9", 1)
          .to(PEER, 1)
          .ports(50_000, 161)
          .during(poll, poll + 1);
    }
    assertThat(traffic.verdicts()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1500, 5000, 40_000})
  void aSynAckFloodIsFoundAtAnyRate(int rate) {
    traffic.of(Flow.TCP, Flow.SYN | Flow.ACK, rate, 1, 44).ports(80, -1).during(100, 103);
    assertThat(theAttack("tcp", rate).evidence())
        .containsEntry(
            "filter",
            "dst host 10.0.0.5 and tcp[tcpflags] & (tcp-syn|tcp-ack) = (tcp-syn|tcp-ack) and src"
                + " port 80");
  }

  @Test
  void anUnlistedReflectorIsNamedAndItsFilterSparesTheGamesPlayers() {
    traffic.udp(20, 30, 90).from("198.19.0.0", 20).ports(-1, 27_015).during(0, 200);
    traffic
        .udp(20, 30, 300)
        .from("10.0.0.5", 1)
        .to("198.19.0.0", 20)
        .ports(27_015, -1)
        .during(0, 200);
    traffic.udp(400, 4, 700).ports(30_120, 27_015).during(150, 180);
    Verdict attack = theAttack("reflection", 1600);
    assertThat(attack.evidence())
        .containsEntry("filter", "dst host 10.0.0.5 and udp and src port 30120")
        .containsEntry(
            "match", List.of(Map.of("protocols", List.of("udp"), "source_ports", List.of(30_120))));
    assertThat(number(attack, "normal_flows")).isGreaterThan(5);
    assertThat(number(attack, "filter_normal_share")).isZero();
    assertThat(number(attack, "filter_flood_share")).isGreaterThan(0.95);
  }

  @Test
  void withNoHistoryTheFilterStillSparesThePlayersAndTakesInTheIcmp() {
    traffic.udp(10, 30, 90).from("198.19.0.0", 10).ports(-1, 27_015).during(0, 30);
    traffic.udp(1500, 1, 468).ports(123, 27_015).during(0, 30);
    traffic.of(Flow.ICMP, -1, 200, 1, 56).during(0, 30);
    assertThat(theAttack("reflection", 1700).evidence())
        .containsEntry("filter", "dst host 10.0.0.5 and ((udp and src port 123) or (icmp))");
  }

  @Test
  void aHomeResolverThatAnswersForgedQueriesSendsAReflectionFlood() {
    traffic.udp(20, 400, 66).from(PEER, 1).ports(-1, 53).lasting(10).during(100, 140);
    traffic
        .udp(20, 400, 1500)
        .from("10.0.0.5", 1)
        .to(PEER, 1)
        .ports(53, -1)
        .lasting(10)
        .during(100, 140);
    traffic
        .udp(1, 16_000, 1200)
        .from("10.0.0.5", 1)
        .to(PEER, 1)
        .ports(0, 0)
        .lasting(10)
        .during(100, 140);
    Verdict sender =
        traffic.verdicts().stream()
            .filter(verdict -> verdict.subject().equals(Subject.of("10.0.0.5")))
            .findFirst()
            .orElseThrow();
    assertThat(sender.evidence())
        .containsEntry("kind", "reflection")
        .containsEntry(
            "filter",
            "dst host 203.0.113.90 and udp and (src port 53 or ip[6:2] & 0x1fff != 0) and src host"
                + " 10.0.0.5");
    assertThat(number(sender, "rate")).isCloseTo(2400, withinPercentage(5));
  }

  @Test
  void aFewSourcesThatOpenManyConnectionsFloodAndACrowdDoesNot() {
    traffic.connections(5000).from("198.19.0.0", 1000).to("10.0.1.6", 1).during(100, 110);
    traffic.connections(900).from(PEER, 3).during(100, 130);
    assertThat(theAttack("connection", 900).evidence()).containsEntry("unit", "connections");
  }

  @Test
  void eachOfManyHomeHostsThatFloodIsNamedAndABystanderIsNot() {
    traffic.syn(12_000).from("10.0.4.1", 40).to(PEER, 1).during(100, 104);
    traffic.syn(20).from("10.0.5.1", 1).to(PEER, 1).during(100, 104);
    assertThat(outcomes(traffic.verdicts()))
        .filteredOn(outcome -> outcome.startsWith("attack 10."))
        .hasSize(40)
        .allMatch(outcome -> outcome.contains("10.0.4."));
  }

  @Test
  void connectionsWithOnlyTheirFirstPacketsFlagsAreNoSynFlood() {
    Traffic mikrotik = new Traffic(0);
    mikrotik
        .of(Flow.TCP, Flow.SYN, 15, 58, 61)
        .with(flow -> flow.bytes++)
        .ports(-1, 443)
        .during(0, 60);
    mikrotik
        .of(Flow.TCP, Flow.SYN, 1, 30_000, 1500)
        .from("10.0.0.7", 1)
        .to(PEER, 1)
        .lasting(10)
        .during(30, 40);
    assertThat(mikrotik.verdicts()).isEmpty();
  }

  @Test
  void aPacketThatIsReportedAtIngressAndEgressCountsOnce() {
    traffic.syn(1000).alsoAtEgress().during(100, 130);
    theAttack("syn", 1000);
  }

  @Test
  void aFloodInTheReverseDirectionOfItsRecordsIsFound() {
    traffic
        .udp(20, 0, 0)
        .from("10.0.0.5", 1)
        .to("198.18.0.0", 10_000)
        .ports(-1, 53)
        .with(flow -> {
          flow.reversePackets = 500;
          flow.reverseBytes = 700_000;
        })
        .during(100, 130);
    theAttack("reflection", 10_000);
  }

  @Test
  void theHostBehindAPortForwardIsTheVictim() {
    traffic
        .syn(2000)
        .to("203.0.113.2", 1)
        .with(flow -> flow.translatedDestination = 0x0a00_0005)
        .during(100, 130);
    Verdict attack = theAttack("syn", 2000);
    assertThat(attack.evidence()).containsEntry("public_address", "203.0.113.2");
    assertThat(attack.evidence().get("filter").toString())
        .startsWith("(dst host 10.0.0.5 or dst host 203.0.113.2)");
  }
}
