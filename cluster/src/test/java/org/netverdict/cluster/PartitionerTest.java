package org.netverdict.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;

class PartitionerTest {
  private static Set<Integer> partitions(Partitioner partitioner, String... subjects) {
    return Stream.of(subjects)
        .map(text -> text.contains("/") ? Subject.of(Network.parse(text)) : Subject.of(text))
        .map(partitioner::of)
        .collect(Collectors.toSet());
  }

  @Test
  void cellsThatShareANetworkMeet() {
    Site site =
        new Site(
            List.of(),
            Map.of(
                "campus", List.of(Network.parse("10.1.0.0/16")),
                "lab", List.of(Network.parse("10.1.5.128/25"), Network.parse("10.2.0.0/28")),
                "dock", List.of(Network.parse("10.2.0.16/28"), Network.parse("fd00::/48"))),
            Map.of());
    Partitioner partitioner = new Partitioner(site, 1000);

    assertThat(
            partitions(
                partitioner,
                "10.1.200.1",
                "10.1.5.200",
                "10.2.0.0/24",
                "10.2.0.99",
                "fd00:0:0:9::1",
                "dock",
                "lab"))
        .hasSize(1);
    assertThat(partitions(partitioner, "10.1.200.1", "10.3.0.1", "10.3.1.1")).hasSize(3);
  }

  @Test
  void networksSpreadEvenly() {
    Partitioner partitioner = new Partitioner(Site.DEFAULT, 12);
    Map<Integer, Long> counts =
        IntStream.range(0, 4096)
            .mapToObj(network -> partitioner.of(Address.v4(10 << 24 | network << 8)))
            .collect(Collectors.groupingBy(partition -> partition, Collectors.counting()));

    assertThat(counts).hasSize(12);
    assertThat(counts.values()).allMatch(count -> count > 280 && count < 400);
  }
}
