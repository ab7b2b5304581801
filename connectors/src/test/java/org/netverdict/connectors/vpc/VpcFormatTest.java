package org.netverdict.connectors.vpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.Read;
import org.netverdict.core.event.Flow;

class VpcFormatTest {
  private static final String RECORD =
      "2 111122223333 eni-0a1b 10.0.0.7 192.0.2.9 40000 443 6 12 3400 1709287200 1709287260 ACCEPT"
          + " OK\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "version account-id interface-id srcaddr dstaddr srcport dstport protocol packets bytes"
            + " start end action log-status\n",
        "2024-03-01T10:00:00.000Z ",
        "timestamp,message\n1709287200000,"
      })
  void theDefaultFormatIsReadFromS3AndCloudWatch(String before) {
    Read read = Read.of(before + RECORD).clean();

    Flow flow = read.flows().getFirst();
    assertThat(read.format()).isEqualTo("vpc");
    assertThat(read.times()).containsExactly("2024-03-01T10:01:00Z");
    assertThat(flow.source()).hasToString("10.0.0.7");
    assertThat(List.of(flow.destinationPort, flow.protocol, flow.tcpFlags))
        .containsExactly(443, Flow.TCP, -1);
    assertThat(List.of(flow.packets, flow.bytes, flow.reversePackets))
        .containsExactly(12L, 3400L, -1L);
  }

  @Test
  void aCustomFormatGivesThePacketsOwnAddressesAndWholeFlags() {
    List<Flow> flows =
        Read.of(
                """
                start end srcaddr dstaddr pkt-srcaddr srcport dstport protocol packets bytes tcp-flags
                1709287200 1709287260 10.0.0.220 192.0.2.9 10.0.1.5 40000 443 6 12 3400 3
                1709287200 1709287260 10.0.0.220 192.0.2.9 - 40001 23 6 3 180 2
                """)
            .clean()
            .flows();

    assertThat(flows)
        .extracting(flow -> String.valueOf(flow.source()), flow -> flow.tcpFlags)
        .containsExactly(
            tuple("10.0.1.5", Flow.SYN | Flow.FIN | Flow.ACK | Flow.PSH),
            tuple("10.0.0.220", Flow.SYN));
  }

  @Test
  void intervalsWithoutRecordsAreCountedAndOtherFieldsAreRefusedWithTheRemedy() {
    Read read =
        Read.of(
            RECORD
                + "2 111122223333 eni-0a1b - - - - - - - 1709287200 1709287260 - NODATA\n"
                + "2 111122223333 eni-0a1b - - - - - - - 1709287200 1709287260 - SKIPDATA\n"
                + "5 vpc-1 10.0.0.7 192.0.2.9\n");

    assertThat(read.flows()).hasSize(1);
    assertThat(read.reading().skipped().values()).containsExactly(1L, 1L);
    assertThat(read.rejections()).singleElement().asString().contains("names its fields");
  }
}
