package org.netverdict.ml.ddos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlowSampleTest {
  private static List<MeasuredFlow> mixed() {
    return IntStream.range(0, 20_000)
        .mapToObj(i -> TestFlows.udp(i, 1024 + i, i % 4 == 0 ? 53 : 80, i == 7 ? 20_000 : 1, 100))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  @Test
  void sharesAreEstimatedByPacketsAndAHeavyFlowIsNeverMissed() {
    FlowGroup group = TestFlows.group(FloodKind.UDP, mixed().stream());
    assertThat(group.flows).hasSize(128);
    assertThat(group.share(flow -> flow.packets() == 20_000)).isCloseTo(0.5, within(0.06));
    assertThat(group.share(flow -> flow.destinationPort() == 53)).isCloseTo(0.125, within(0.06));
    assertThat(group.sources()).isCloseTo(20_000, withinPercentage(30));
  }

  @Test
  void neitherOrderNorMergingChangesTheSample() {
    List<MeasuredFlow> flows = mixed();
    List<SampledFlow> inOrder = TestFlows.counts(flows.stream()).sample.flows();
    Collections.shuffle(flows, new Random(1));
    FlowCounts merged = TestFlows.counts(flows.stream().limit(300));
    merged.merge(TestFlows.counts(flows.stream().skip(300)));
    assertThat(merged.sample.flows()).isEqualTo(inOrder);
  }

  @Test
  void aShortBurstHasItsOwnRateAlthoughOtherFlowsFillItsWindow() {
    Stream<MeasuredFlow> burst =
        IntStream.range(0, 4000)
            .mapToObj(i ->
                TestFlows.at(TestFlows.udp(i, 161, 80, 1, 60), 5000 + i / 160, 5001 + i / 160));
    Stream<MeasuredFlow> others =
        IntStream.range(0, 100)
            .mapToObj(i -> TestFlows.at(TestFlows.udp(i, 999, 80, 1, 60), 100 * i, 100 * i + 1));
    assertThat(TestFlows.group(FloodKind.UDP, Stream.concat(burst, others)).sustainedRate())
        .isCloseTo(160_000, withinPercentage(15));
  }

  @Test
  void oneSendersBurstIsSetBesideFloorsAsIfItLastedASecond() {
    FlowGroup group =
        TestFlows.group(
            FloodKind.UDP, Stream.of(TestFlows.at(TestFlows.udp(1, 9, 80, 500, 60), 0, 50)));
    assertThat(group.rate()).isEqualTo(10_000);
    assertThat(group.sustainedRate()).isEqualTo(500);
  }
}
