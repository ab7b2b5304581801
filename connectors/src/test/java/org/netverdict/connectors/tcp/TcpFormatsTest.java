package org.netverdict.connectors.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

class TcpFormatsTest {
  private static final String DETAILS =
      " cubic rto:232 rtt:28.5/4.0 mss:1000 cwnd:44 bytes_acked:%d data_segs_out:%d retrans:0/%d"
          + " rwnd_limited:%dms(9.0%%) notsent:5 minrtt:10 snd_wnd:9000\n";

  private final List<Rejection> rejected = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "179884800%d.25\n"
            + "State Recv-Q Send-Q Local Address:Port Peer Address:Port\n"
            + "ESTAB 0 9 10.0.0.1:40000 10.0.0.5:443\n"
            + "\t",
        "=== 2027-01-02T00:00:0%d+00:00 ===\r\n"
            + "0 9 [::ffff:10.0.0.1]:40000 [::ffff:10.0.0.5]:https\r\n"
            + "\t",
        "Sat Jan  2 00:00:0%d UTC 2027\n"
            + "tcp ESTAB 0 9 10.0.0.1%%eth0:40000 10.0.0.5:443 users:((\"a\",pid=1,fd=3))\n"
            + "\t",
        "179884800%d ESTAB 0 9 10.0.0.1:40000 10.0.0.5:443"
      })
  void ssCountersBecomeRatesHoweverTheListingIsStamped(String socket) throws IOException {
    List<TcpSample> samples =
        read(
            socket.formatted(0)
                + DETAILS.formatted(1_000_000, 1000, 1, 100)
                + socket.formatted(2)
                + DETAILS.formatted(3_000_000, 3000, 21, 1600));
    assertThat(rejected).isEmpty();
    TcpSample sample = samples.get(1);
    assertThat(sample.server()).isEqualTo(Subject.of("10.0.0.5"));
    assertThat(sample.upload()).isTrue();
    assertThat(sample.get(TcpMetric.THROUGHPUT_MBPS)).isCloseTo(8, within(1e-9));
    assertThat(sample.metrics())
        .containsEntry(TcpMetric.LOSS, 0.01)
        .containsEntry(TcpMetric.RWND_LIMITED, 0.75)
        .containsEntry(TcpMetric.CWND_BYTES, 44_000.0);
  }

  @Test
  void ssStampsInWholeSecondsMayRepeat() throws IOException {
    String socket = "%d\nESTAB 0 9 10.0.0.1:40000 10.0.0.5:443\n" + DETAILS;
    StringBuilder text = new StringBuilder();
    for (int half = 0; half < 5; half++) {
      text.append(socket.formatted(1798848000 + half / 2, half * 500_000, 1, 1, 1));
    }
    assertThat(read(text.toString()).get(4).metrics())
        .containsEntry(TcpMetric.THROUGHPUT_MBPS, 8.0)
        .containsEntry(TcpMetric.AGE_S, 2.0);
  }

  @Test
  void socketsStampedOneByOneShareTheirListingsTime() throws IOException {
    String socket =
        "1798848000.%03d ESTAB 0 9 10.0.0.1:%d 10.0.0.5:443 cubic rto:232 mss:1000 cwnd:44\n";
    List<TcpSample> samples =
        read(
            socket.formatted(0, 40000)
                + socket.formatted(3, 40001)
                + socket.formatted(50, 40000)
                + socket.formatted(54, 40001));
    assertThat(samples)
        .extracting(sample -> sample.time().toEpochMilli() % 1000)
        .containsExactly(0L, 0L, 50L, 50L);
  }

  @Test
  void aSenderBoundByItsOwnLargeBufferIsBusyAndNotHeldByTheServer() throws IOException {
    String socket =
        "%d ESTAB 0 9 10.0.0.1:40000 10.0.0.5:443 bbr rto:228 mss:1448 cwnd:5485 bytes_acked:%d"
            + " busy:%dms sndbuf_limited:%dms(17%%) unacked:2221 notsent:280 snd_wnd:4981888\n";
    List<TcpSample> samples =
        read(
            socket.formatted(1798848000, 100_000_000, 1000, 170)
                + socket.formatted(1798848001, 200_000_000, 2000, 340));
    assertThat(samples.get(1).metrics())
        .containsEntry(TcpMetric.BACKLOG, 1.0)
        .containsEntry(TcpMetric.RWND_LIMITED, 0.0);
  }

  @Test
  void aReceiverSeesTheServersWindowAndItsScale() throws IOException {
    String socket =
        "%d ESTAB 0 0 10.0.0.1:40000 10.0.0.5:443 cubic wscale:1,10 rto:228 mss:1448 cwnd:10"
            + " bytes_received:%d snd_wnd:95532\n";
    TcpSample sample =
        read(socket.formatted(1798848000, 100_000) + socket.formatted(1798848001, 200_000)).get(1);
    assertThat(sample.upload()).isFalse();
    assertThat(sample.metrics())
        .containsEntry(TcpMetric.WINDOW_SCALE, 1.0)
        .containsEntry(TcpMetric.RWND_BYTES, 95_532.0);
  }

  @Test
  void ssWithoutTimesSaysHowToRecordThem() {
    assertThatThrownBy(
            () -> read("ESTAB 0 9 10.0.0.1:40000 10.0.0.5:443\n" + DETAILS.formatted(1, 1, 1, 1)))
        .hasMessageContaining("date +%s.%N");
  }

  @Test
  void iperfStreamsOfAReverseTestAddUpToOneDownload() throws IOException {
    List<TcpSample> samples =
        read(
            """
            {
              "start": {"connected": [{"local_host": "10.0.0.1", "remote_host": "10.0.0.5"}],
                "timestamp": {"timesecs": 1798848000}, "test_start": {"reverse": 1}},
              "intervals": [{"streams": [{"seconds": 1, "bits_per_second": 2e6}, {"seconds": 1, "bits_per_second": 3e6}]}],
              "end": {"sum_sent": {"bytes": 700000, "seconds": 1.125}, "sum_received": {"bytes": 625000, "seconds": 1}}
            }
            """);
    assertThat(samples).hasSize(1);
    assertThat(samples.get(0).upload()).isFalse();
    assertThat(samples.get(0).metrics())
        .containsEntry(TcpMetric.THROUGHPUT_MBPS, 5.0)
        .containsEntry(TcpMetric.SEND_QUEUE_BYTES, 75_000.0)
        .containsEntry(TcpMetric.MIN_RTT_MS, 125.0)
        .containsEntry(TcpMetric.BACKLOG, 1.0);
  }

  @Test
  void aTableAndJsonLinesGiveTheSameSampleAndABadRowCostsOnlyItself() throws IOException {
    List<TcpSample> table =
        read("time;Throughput_kbps;RTT;cwnd\n1798848000;2500;20,5;10\n1798848001;-1;20;10\n");
    assertThat(rejected).hasSize(1);
    assertThat(
            read(
                "{\"time\":1798848000,\"throughput_mbps\":2.5,\"rtt_ms\":20.5,\"cwnd_bytes\":14480}\n"))
        .hasSize(1)
        .isEqualTo(table);
  }

  private List<TcpSample> read(String text) throws IOException {
    return read(text, rejected);
  }

  static List<TcpSample> read(String text, List<Rejection> rejected) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    Source source =
        new Source(
            "test",
            Instant.parse("2027-01-03T00:00:00Z"),
            false,
            ReadOptions.NONE,
            State.inMemory(),
            new Reading(rejected::add));
    EventReader reader =
        Formats.choose(bytes, ReadOptions.NONE)
            .orElseThrow()
            .reader(new ByteArrayInputStream(bytes), source);
    List<Event> events = new ArrayList<>();
    boolean more = true;
    while (more) {
      more = reader.read(events);
    }
    return events.stream().map(TcpSample.class::cast).toList();
  }
}
