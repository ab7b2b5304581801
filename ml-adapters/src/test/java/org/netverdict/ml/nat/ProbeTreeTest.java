package org.netverdict.ml.nat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.event.PortRange.Response;
import org.netverdict.ml.model.Predictor;
import org.netverdict.ml.model.Schema;
import weka.core.Instances;

class ProbeTreeTest {
  private static HostScan scan(PortRange... ports) {
    return new HostScan(
        Instant.EPOCH,
        "",
        Subject.of("10.0.0.1"),
        "",
        HostScan.Status.UP,
        "",
        Set.of(),
        List.of(ports),
        true,
        HostScan.Timing.NONE,
        "");
  }

  private static PortRange range(String protocol, int first, int count, Response response) {
    return new PortRange(protocol, first, count, "", "", response, false);
  }

  private static PortRange tcp(int port, boolean open) {
    return range("tcp", port, 1, open ? Response.OPEN : Response.CLOSED);
  }

  /** A host is a NAT device if port 53 is open and 22 is not; port 80 says nothing. */
  private static Instances hosts() {
    Instances data = PortResponses.SCHEMA.dataset("hosts");
    for (int i = 0; i < 80; i++) {
      boolean dns = i % 4 != 0;
      boolean ssh = i / 4 % 4 == 0;
      HostScan host =
          scan(
              range("tcp", 1, 65_535, Response.CLOSED),
              range("udp", 1, 65_535, Response.SILENT),
              tcp(53, dns),
              tcp(22, ssh),
              tcp(80, i / 16 % 2 == 0));
      data.add(Schema.row(PortResponses.of(host).features(PortSet.ALL), dns && !ssh ? 1 : 0));
    }
    return data;
  }

  @Test
  void aWalkAsksOnlyForTheTellingPorts() {
    ProbeTree tree = new ProbeTree(10, 1);
    tree.buildClassifier(hosts());

    assertThat(tree.ports()).map(Port::toString).containsExactly("tcp/22", "tcp/53");
    assertThat(tree.next(scan())).isPresent();
    assertThat(tree.next(scan(tcp(53, true), tcp(22, false)))).isEmpty();
    assertThat(tree.probability(PortResponses.of(scan(tcp(53, true), tcp(22, false))).probes()))
        .isOne();
    assertThat(tree.probability(PortResponses.of(scan(tcp(53, true), tcp(22, true))).probes()))
        .isZero();
  }

  @Test
  void aWalkKeepsToItsLimitOfProbes() {
    ProbeTree tree = new ProbeTree(1, 1);
    tree.buildClassifier(hosts());
    assertThat(tree.longestWalk()).isOne();
  }

  @Test
  void theForestWeighsBothBranchesOfAPortThatWasNotScanned() {
    ResponseForest forest = new ResponseForest(1);
    Instances data = hosts();
    forest.buildClassifier(data);
    Predictor predictor = new Predictor(forest, PortResponses.SCHEMA);

    assertThat(predictor.distribution(PortResponses.of(scan()).features(PortSet.ALL))[1])
        .isCloseTo(45 / 80.0, within(0.03));
    assertThat(data)
        .allMatch(
            host -> Math.abs(forest.distributionForInstance(host)[1] - host.classValue()) < 0.2);
  }

  @Test
  void onlyTheHostsOwnAnswersCount() {
    PortRange router = new PortRange("tcp", 21, 1, "", "", Response.CLOSED, true);
    PortResponses responses =
        PortResponses.of(
            scan(
                range("tcp", 1, 65_535, Response.SILENT),
                tcp(22, true),
                tcp(23, false),
                router,
                range("tcp", 25, 1, Response.HOST_UNREACHABLE)));

    assertThat(responses.scanned()).isEqualTo(100);
    assertThat(responses.answers(PortSet.ALL)).isEqualTo(2);
    assertThat(responses.coverage(PortSet.TCP)).isEqualTo(0.99);
    assertThat(responses.coverage(PortSet.UDP)).isZero();
    assertThat(responses.openPorts()).containsExactly("tcp/22");
  }
}
