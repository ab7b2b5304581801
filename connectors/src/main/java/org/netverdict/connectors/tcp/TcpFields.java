package org.netverdict.connectors.tcp;

import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.netverdict.connectors.table.Column;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;

/** The fields that a table and JSON lines share, and how they become a sample. */
final class TcpFields {
  static final Column CLIENT =
      Column.of("client", "client_ip", "host", "device", "terminal", "ue", "src");
  static final Column SERVER = Column.of("server", "server_ip", "peer", "dst");
  static final Column DIRECTION = Column.of("direction");

  /** A column, and what its numbers are multiplied by to give the metric. */
  record Measure(Column column, TcpMetric metric, double factor) {}

  private static final double SEGMENT_BYTES = 1448;
  private static final Column BARE_CWND = Column.of("cwnd", "snd_cwnd", "congestion_window");

  /** A congestion window given with no unit counts segments if it is smaller than one. */
  private static final double LARGEST_IN_SEGMENTS = 1000;

  private static final Set<TcpMetric> SHARES =
      Set.of(TcpMetric.LOSS, TcpMetric.FIRST_HOP_LOSS, TcpMetric.RWND_LIMITED, TcpMetric.BACKLOG);

  static final List<Measure> MEASURES =
      Stream.concat(
              Stream.of(TcpMetric.values()).map(metric -> measure(metric, 1, metric.field())),
              Stream.of(
                  measure(TcpMetric.THROUGHPUT_MBPS, 1e-3, "throughput_kbps"),
                  measure(TcpMetric.THROUGHPUT_MBPS, 1e-6, "throughput_bps", "bits_per_second"),
                  measure(TcpMetric.THROUGHPUT_MBPS, 1, "throughput", "mbps"),
                  measure(TcpMetric.RTT_MS, 1, "rtt"),
                  measure(TcpMetric.RTT_MS, 1e-3, "rtt_us"),
                  new Measure(BARE_CWND, TcpMetric.CWND_BYTES, 1),
                  measure(TcpMetric.CWND_BYTES, SEGMENT_BYTES, "cwnd_segments"),
                  measure(TcpMetric.RWND_BYTES, 1, "rwnd", "snd_wnd", "receive_window"),
                  measure(
                      TcpMetric.INTER_ARRIVAL_MS,
                      1,
                      "inter_arrival",
                      "interarrival_ms",
                      "inter_arrival_time",
                      "iat_ms"),
                  measure(TcpMetric.RX_DROPS, 1, "rx_drop", "rx_drop_count", "drops"),
                  measure(
                      TcpMetric.FRAME_DELAY_MS,
                      1,
                      "frame_delay",
                      "lte_frame_delay_ms",
                      "lte_frame_delay"),
                  measure(TcpMetric.FIRST_HOP_RTT_MS, 1, "first_hop_rtt", "first_hop_ms"),
                  measure(TcpMetric.LOSS, 0.01, "loss_pct", "loss_percent"),
                  measure(
                      TcpMetric.FIRST_HOP_LOSS,
                      0.01,
                      "first_hop_loss_pct",
                      "first_hop_loss_percent")))
          .toList();

  private TcpFields() {}

  /** Says how surely the columns that are present are those of TCP samples. */
  static int fit(Predicate<Column> present) {
    Set<TcpMetric> metrics = EnumSet.noneOf(TcpMetric.class);
    MEASURES.stream()
        .filter(measure -> present.test(measure.column()))
        .forEach(measure -> metrics.add(measure.metric()));
    if (metrics.contains(TcpMetric.THROUGHPUT_MBPS)) {
      return metrics.size() > 1 ? 85 : 30;
    }
    return metrics.size() > 2 ? 20 : 0;
  }

  static Map<TcpMetric, Double> metrics(List<Measure> measures, ToDoubleFunction<Column> numbers) {
    Map<TcpMetric, Double> metrics = new EnumMap<>(TcpMetric.class);
    for (Measure measure : measures) {
      double given = numbers.applyAsDouble(measure.column());
      if (Double.isNaN(given)) {
        continue;
      }
      boolean segments =
          measure.metric() == TcpMetric.CWND_BYTES
              && measure.column().equals(BARE_CWND)
              && given < LARGEST_IN_SEGMENTS;
      double value = given * (segments ? SEGMENT_BYTES : measure.factor());
      if (value < 0 || Double.isInfinite(value)) {
        throw BadRecord.not("possible for " + measure.column().name(), Words.number(given));
      }
      if (value > 1 && SHARES.contains(measure.metric())) {
        throw new BadRecord(
            measure.column().name()
                + " is "
                + Words.number(given)
                + ", which is more than the whole; a share runs from 0 to 1, and a loss in a column"
                + " ending in _pct to 100");
      }
      metrics.putIfAbsent(measure.metric(), value);
    }
    return metrics;
  }

  static TcpSample sample(
      Instant time, Function<Column, String> texts, Map<TcpMetric, Double> metrics) {
    return new TcpSample(
        time,
        end(CLIENT, texts),
        end(SERVER, texts),
        isUpload(texts.apply(DIRECTION)),
        metrics,
        texts.apply(Column.LABEL));
  }

  /** An end that is not named gets the same name in every file, so that they share a history. */
  private static Subject end(Column column, Function<Column, String> texts) {
    String text = texts.apply(column);
    boolean withPort =
        text.contains("]:")
            || (text.indexOf(':') > 0 && text.indexOf(':') == text.lastIndexOf(':'));
    return withPort
        ? TcpEndpoint.parse(text).host()
        : TcpEndpoint.host(text.isEmpty() ? column.name() : text);
  }

  private static boolean isUpload(String direction) {
    return switch (direction.toLowerCase(Locale.ROOT)) {
      case "", "up", "upload", "uplink" -> true;
      case "down", "download", "downlink" -> false;
      default -> throw BadRecord.not("a direction; write upload or download", direction);
    };
  }

  private static Measure measure(TcpMetric metric, double factor, String name, String... synonyms) {
    return new Measure(Column.of(name, synonyms), metric, factor);
  }
}
