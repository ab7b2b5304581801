package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.netverdict.core.Subject;

/**
 * The traffic to one host in one interval, which {@code time} opens. A count not given is NaN.
 *
 * @param label for training and evaluation only; usually empty
 */
public record CountSample(
    Instant time,
    Duration interval,
    Subject host,
    double packets,
    double bytes,
    double flows,
    double tcp,
    double udp,
    double icmp,
    double syn,
    double sources,
    String label)
    implements Event {
  public CountSample labelled(String text) {
    return new CountSample(
        time, interval, host, packets, bytes, flows, tcp, udp, icmp, syn, sources, text);
  }

  @Override
  public Event shifted(Duration by) {
    return new CountSample(
        time.plus(by), interval, host, packets, bytes, flows, tcp, udp, icmp, syn, sources, label);
  }

  @Override
  public String kind() {
    return "count";
  }

  @Override
  public void describe(int record, Fields fields) {
    fields.put("host.ip", host.address() == null ? null : List.of(host.address()));
    fields.put("host.name", host.name());
    fields.put("netverdict.count.interval_s", interval.toMillis() / 1000.0);
    fields.put("netverdict.count.packets", packets);
    fields.put("netverdict.count.bytes", bytes);
    fields.put("netverdict.count.flows", flows);
    fields.put("netverdict.count.tcp", tcp);
    fields.put("netverdict.count.udp", udp);
    fields.put("netverdict.count.icmp", icmp);
    fields.put("netverdict.count.syn", syn);
    fields.put("netverdict.count.sources", sources);
    fields.put("netverdict.label", label);
  }
}
