package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.netverdict.core.Subject;

/**
 * One TCP connection over the interval that {@code time} ends.
 *
 * @param upload whether the data goes from the client to the server
 * @param metrics those that were measured, none of them NaN
 * @param label for training and evaluation only; usually empty
 */
public record TcpSample(
    Instant time,
    Subject client,
    Subject server,
    boolean upload,
    Map<TcpMetric, Double> metrics,
    String label)
    implements Event {
  public TcpSample {
    Map<TcpMetric, Double> measured = new EnumMap<>(TcpMetric.class);
    measured.putAll(metrics);
    measured.values().removeIf(value -> !Double.isFinite(value));
    metrics = Collections.unmodifiableMap(measured);
  }

  /** Returns the measurement, or NaN if there is none. */
  public double get(TcpMetric metric) {
    Double value = metrics.get(metric);
    return value == null ? Double.NaN : value;
  }

  @Override
  public String kind() {
    return "tcp";
  }

  @Override
  public TcpSample shifted(Duration by) {
    return new TcpSample(time.plus(by), client, server, upload, metrics, label);
  }

  @Override
  public void describe(int record, Fields fields) {
    fields.put("client.ip", client.address());
    fields.put("client.domain", client.name());
    fields.put("server.ip", server.address());
    fields.put("server.domain", server.name());
    fields.put("netverdict.tcp.direction", upload ? "upload" : "download");
    metrics.forEach((metric, value) -> fields.put("netverdict.tcp." + metric.field(), value));
    fields.put("netverdict.label", label);
  }
}
