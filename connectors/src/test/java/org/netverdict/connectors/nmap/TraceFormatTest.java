package org.netverdict.connectors.nmap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.netverdict.connectors.Read;
import org.netverdict.connectors.Reference;
import org.netverdict.connectors.Samples;
import org.netverdict.core.event.HostScan;

class TraceFormatTest {
  @Test
  void aReplyIsPairedWithTheRetryThatItAnswers() {
    HostScan host = Read.of(Samples.TRACE, "format=nmap").only(HostScan.class);
    assertThat(host.timing()).isEqualTo(new HostScan.Timing(20, 10, 30, 100, 4, 2));
    assertThat(host.time()).isEqualTo("2024-03-01T10:00:01.130Z");
    assertThat(NmapXmlTest.ports(host))
        .containsExactly("tcp 22+1 OPEN", "tcp 23+1 SILENT", "udp 53+1 CLOSED");
  }

  @Test
  void discoveryProbesThatNmapStopsWaitingForAreNotLost() {
    HostScan host =
        Read.of(
                """
                SENT (0.1000s) ICMP [10.0.0.9 > 10.0.0.1 Echo request (type=8/code=0) id=7 seq=0] IP [ttl=50 id=1 iplen=28 ]
                SENT (0.1000s) TCP 10.0.0.9:5000 > 10.0.0.1:443 S ttl=50 id=1 iplen=44  seq=1 win=1024
                RCVD (0.1040s) ICMP [10.0.0.1 > 10.0.0.9 Echo reply (type=0/code=0) id=7 seq=0] IP [ttl=64 id=1 iplen=28 ]
                CONN (0.2000s) TCP localhost > 10.0.0.1:22 => Operation now in progress
                CONN (0.2040s) TCP localhost > 10.0.0.1:22 => Connection refused
                """)
            .only(HostScan.class);
    assertThat(host.timing()).isEqualTo(new HostScan.Timing(4, 4, 4, 0, 2, 2));
    assertThat(NmapXmlTest.ports(host)).containsExactly("tcp 22+1 CLOSED");
  }

  @Test
  void npingRepeatsOneProbeAndMayLoseSome() {
    String sent =
        "SENT (%d.0000s) TCP 10.0.0.9:5000 > 10.0.0.1:80 S ttl=64 id=1 iplen=40  seq=1 win=1480\n";
    String reply =
        "RCVD (%d.0050s) TCP 10.0.0.1:80 > 10.0.0.9:5000 SA ttl=64 id=0 iplen=44  seq=0 win=0\n";
    HostScan host =
        Read.of(
                "Starting Nping 0.7.93 ( https://nmap.org/nping ) at 2024-03-01 10:00 CET\n"
                    + sent.formatted(0)
                    + reply.formatted(0)
                    + sent.formatted(1)
                    + sent.formatted(2)
                    + reply.formatted(2),
                "timezone=Europe/Paris")
            .only(HostScan.class);
    assertThat(host.timing()).isEqualTo(new HostScan.Timing(5, 5, 5, 0, 3, 2));
    assertThat(host.time()).isEqualTo("2024-03-01T09:00:02.005Z");
  }

  @Test
  void onLoopbackAProbeIsNotItsOwnReply() throws IOException {
    HostScan host =
        Read.of(Reference.file("formats/nmap/loopback-7.93/packet-trace.txt")).only(HostScan.class);
    assertThat(List.of(host.timing().sent(), host.timing().answered())).containsExactly(2, 2);
    assertThat(NmapXmlTest.ports(host)).containsExactly("tcp 9+1 CLOSED", "tcp 13+1 CLOSED");
  }
}
