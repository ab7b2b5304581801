package org.netverdict.connectors.tcp;

import static org.netverdict.core.event.TcpMetric.AGE_S;
import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.CONNECTIONS;
import static org.netverdict.core.event.TcpMetric.CWND_BYTES;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.LOSS_BASED;
import static org.netverdict.core.event.TcpMetric.MIN_RTT_MS;
import static org.netverdict.core.event.TcpMetric.RTT_MS;
import static org.netverdict.core.event.TcpMetric.RWND_BYTES;
import static org.netverdict.core.event.TcpMetric.SEND_QUEUE_BYTES;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;
import tools.jackson.databind.JsonNode;

/** One iperf3 test. Each interval gives a sample for each direction, with its streams added up. */
final class IperfReport {
  private static final double USUAL_SEGMENT_BYTES = 1448;
  private static final double LATEST_START = 1e11;

  /** A longer one is more likely a control message that was lost. */
  private static final double LONGEST_ROUND_TRIP_MS = 300;

  /** A test that reaches this share of its {@code --bitrate} was held back by nothing else. */
  private static final double NEAR_TARGET = 0.85;

  private final JsonNode report;
  private final JsonNode test;
  private final boolean fromServer;

  IperfReport(JsonNode report) {
    this.report = report;
    test = report.at("/start/test_start");
    fromServer = report.path("start").has("accepted_connection");
  }

  boolean isUdp() {
    return test.path("protocol").asString("").equals("UDP");
  }

  List<TcpSample> samples() {
    JsonNode connection = report.at("/start/connected/0");
    double start = number(report.at("/start/timestamp"), "timesecs");
    if (report.path("intervals").isEmpty() && report.has("error")) {
      throw new BadRecord(
          "iperf3 measured nothing: " + Words.quoted(report.path("error").asString("")));
    }
    if (!connection.has("remote_host")
        || !(start >= 0 && start < LATEST_START)
        || report.path("intervals").isEmpty()) {
      throw new BadRecord(
          "an iperf3 report needs start.connected, start.timestamp and intervals; use --json"
              + " without -i 0");
    }
    Subject client =
        TcpEndpoint.host(connection.path(fromServer ? "remote_host" : "local_host").asString(""));
    Subject server =
        TcpEndpoint.host(connection.path(fromServer ? "local_host" : "remote_host").asString(""));
    List<TcpSample> samples = new ArrayList<>();
    for (boolean upload : List.of(true, false)) {
      for (Map<TcpMetric, Double> metrics : intervals(upload)) {
        Instant time =
            Instant.ofEpochMilli(Math.round(1000 * (start + metrics.getOrDefault(AGE_S, 0.0))));
        samples.add(new TcpSample(time, client, server, upload, metrics, ""));
      }
    }
    samples.sort(Comparator.comparing(TcpSample::time));
    return samples;
  }

  private List<Map<TcpMetric, Double>> intervals(boolean upload) {
    List<Map<TcpMetric, Double>> intervals = new ArrayList<>();
    // The report's own clock starts again after the seconds given to --omit.
    double age = 0;
    double megabits = 0;
    for (int i = 0; i < report.path("intervals").size(); i++) {
      List<JsonNode> streams = streams(report.path("intervals").path(i), upload != fromServer);
      double seconds = sum(streams, "seconds") / streams.size();
      double mbps = sum(streams, "bits_per_second") / 1e6;
      if (!(seconds > 0 && seconds < 1e6 && mbps >= 0)) {
        continue;
      }
      age += seconds;
      megabits += mbps * seconds;
      Map<TcpMetric, Double> metrics =
          new EnumMap<>(Map.of(INTERVAL_S, seconds, AGE_S, age, THROUGHPUT_MBPS, mbps));
      metrics.put(CONNECTIONS, (double) streams.size());
      JsonNode remote = report.at("/server_output_json/intervals").path(i);
      addSender(upload != fromServer ? streams : streams(remote, true), upload, metrics);
      intervals.add(metrics);
    }
    double target =
        Math.max(
            test.path("target_bitrate").asDouble(0),
            report.at("/start/target_bitrate").asDouble(0));
    boolean paced =
        target > 0
            && megabits * 1e6 / age >= NEAR_TARGET * target * test.path("num_streams").asInt(1);
    intervals.forEach(metrics -> metrics.put(BACKLOG, paced ? 0.0 : 1.0));
    return intervals;
  }

  private void addSender(List<JsonNode> streams, boolean upload, Map<TcpMetric, Double> metrics) {
    String congestion = report.at("/end/sender_tcp_congestion").asString("");
    if (!congestion.isEmpty()) {
      metrics.put(LOSS_BASED, congestion.equals("cubic") || congestion.equals("reno") ? 1.0 : 0.0);
    }
    // A receiver learns only the sender's total of retransmissions.
    boolean detailed = !streams.isEmpty() && streams.get(0).has("retransmits");
    metrics.put(LOSS, loss(detailed ? streams : List.of(report.at("/end/sum_sent"))));
    if (detailed) {
      metrics.put(RTT_MS, sum(streams, "rtt") / streams.size() / 1000);
      metrics.put(CWND_BYTES, sum(streams, "snd_cwnd"));
      metrics.put(RWND_BYTES, upload ? sum(streams, "snd_wnd") : Double.NaN);
    }
    if (!upload && !fromServer) {
      metrics.put(SEND_QUEUE_BYTES, undelivered());
      metrics.putIfAbsent(MIN_RTT_MS, roundTrip());
    }
  }

  /**
   * What a reverse test left in the server's buffer when it ended: a receiver's only view of it.
   */
  private double undelivered() {
    double bytes =
        number(report.at("/end/sum_sent"), "bytes")
            - number(report.at("/end/sum_received"), "bytes");
    // A test of a fixed size empties the buffer, and --omit counts from other moments at each end.
    boolean cutOff =
        Stream.of("bytes", "blocks", "omit").allMatch(name -> test.path(name).asDouble(0) == 0);
    return cutOff && test.path("reverse").asBoolean(false) ? Math.max(0, bytes) : Double.NaN;
  }

  /** The server starts half a round trip before the client, and stops half of one after it. */
  private double roundTrip() {
    double ms =
        1000
            * (number(report.at("/end/sum_sent"), "seconds")
                - number(report.at("/end/sum_received"), "seconds"));
    return ms > 0 && ms < LONGEST_ROUND_TRIP_MS ? ms : Double.NaN;
  }

  private double loss(List<JsonNode> streams) {
    double again = sum(streams, "retransmits");
    double segments =
        sum(streams, "bytes") / report.at("/start/tcp_mss_default").asDouble(USUAL_SEGMENT_BYTES);
    return again / (again + segments);
  }

  private List<JsonNode> streams(JsonNode interval, boolean sending) {
    boolean sendsIfUnstated = test.path("reverse").asBoolean(false) == fromServer;
    return interval
        .path("streams")
        .valueStream()
        .filter(stream -> stream.path("sender").asBoolean(sendsIfUnstated) == sending)
        .toList();
  }

  private static double sum(List<JsonNode> streams, String name) {
    return streams.stream().mapToDouble(stream -> number(stream, name)).sum();
  }

  private static double number(JsonNode node, String name) {
    return node.path(name).asDouble(Double.NaN);
  }
}
