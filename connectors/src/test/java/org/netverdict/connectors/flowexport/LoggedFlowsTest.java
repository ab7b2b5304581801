package org.netverdict.connectors.flowexport;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.netverdict.connectors.Read;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

class LoggedFlowsTest {
  @Test
  void elasticsNetflowDocumentsKeepAbsoluteTimesDirectionAndTranslation() {
    Flow flow =
        Read.of(
                """
                {"@timestamp":"2024-03-01T10:01:00Z","event":{"kind":"event","action":"netflow_flow"},\
                "source":{"ip":"192.0.2.7","packets":3,"bytes":180},"destination":{"ip":"203.0.113.2"},\
                "network":{"iana_number":"17"},"netflow":{"flow_start_milliseconds":"2024-03-01T10:00:00.000Z",\
                "flow_end_milliseconds":"2024-03-01T10:00:58.000Z","flow_direction":1,\
                "post_nat_destination_ipv4_address":"10.0.0.5"}}
                """)
            .clean()
            .flows()
            .getFirst();
    assertThat(flow.endMillis - flow.startMillis).isEqualTo(58_000);
    assertThat(flow.egress).isTrue();
    assertThat(Address.v4(flow.translatedDestination)).hasToString("10.0.0.5");
  }

  @Test
  void anEveFlowKeepsTheFlagsOfItsOtherDirection() {
    Flow flow =
        Read.of(
                """
                {"timestamp":"2024-03-01T10:05:00.000000+0000","event_type":"flow","src_ip":"10.0.0.5",\
                "src_port":4000,"dest_ip":"192.0.2.7","dest_port":80,"proto":"TCP","flow":{"pkts_toserver":0,\
                "pkts_toclient":5,"bytes_toserver":0,"bytes_toclient":300},"tcp":{"tcp_flags_ts":"00","tcp_flags_tc":"12"}}
                """)
            .clean()
            .flows()
            .getFirst();
    flow.reverse();
    assertThat(flow.destination()).hasToString("10.0.0.5");
    assertThat(flow.packets).isEqualTo(5);
    assertThat(flow.tcpFlags).isEqualTo(Flow.SYN | Flow.ACK);
  }
}
