package org.netverdict.routes.service;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.netverdict.core.ClusterStatus;

/** Writes a status in Prometheus's text format. */
final class Metrics {
  private static final double MILLIS = 1000;

  private final StringBuilder text = new StringBuilder();

  private Metrics() {}

  static String of(Status status) {
    Metrics metrics = new Metrics();
    metrics.inputs(status.inputs());
    metrics.outputs(status.outputs());
    metrics.service(status);
    Optional.ofNullable(status.cluster()).ifPresent(metrics::cluster);
    return metrics.text.toString();
  }

  private void cluster(ClusterStatus cluster) {
    Map<String, ClusterStatus.Member> all = byName(cluster.members(), ClusterStatus.Member::name);
    add("cluster_up", "Whether this member does its part.", flag(cluster.trouble()));
    add(
        "cluster_partitions",
        "Partitions being judged.",
        "member",
        all,
        ClusterStatus.Member::partitions);
    add("cluster_lag", "Messages waiting in the broker.", "member", all, ClusterStatus.Member::lag);
  }

  private void inputs(List<Status.OfInput> inputs) {
    Map<String, Status.OfInput> all = byName(inputs, Status.OfInput::name);
    add("events_total", "Events that reached the pipeline.", "input", all, Status.OfInput::events);
    add(
        "rejected_total",
        "Records that could not be read.",
        "input",
        all,
        Status.OfInput::rejected);
    add("dropped_total", "Messages lost or turned away.", "input", all, Status.OfInput::dropped);
    add(
        "input_lag_seconds",
        "Age of the newest event when read.",
        "input",
        all,
        Status.OfInput::lagSeconds);
    add(
        "input_last_event_seconds",
        "Time of the newest event.",
        "input",
        all,
        one -> one.lastEvent() / MILLIS);
    add("input_up", "Whether the input can be read.", "input", all, one -> flag(one.trouble()));
  }

  private void outputs(List<Status.OfOutput> outputs) {
    Map<String, Status.OfOutput> all = byName(outputs, Status.OfOutput::name);
    add("delivered_total", "Verdicts delivered.", "output", all, Status.OfOutput::delivered);
    add("refused_total", "Verdicts refused for good.", "output", all, Status.OfOutput::refused);
    add("output_waiting", "Verdicts waiting on disk.", "output", all, Status.OfOutput::waiting);
    add(
        "output_up",
        "Whether the last delivery worked.",
        "output",
        all,
        one -> flag(one.trouble()));
  }

  private void service(Status status) {
    add("verdicts_total", "Verdicts reached.", "analysis", status.verdicts(), count -> count);
    add(
        "evictions_total",
        "Entries dropped from a full store.",
        "store",
        status.evictions(),
        count -> count);
    add("late_events_total", "Events that came after their second had closed.", status.late());
    add("faults_total", "Failures of a rule or model.", status.faults());
    add("checkpoints_total", "Commits of the state.", status.checkpoints());
    add("checkpoint_seconds", "Length of the last commit.", status.checkpointMillis() / MILLIS);
    add(
        "event_time_seconds",
        "Event time that the pipeline has reached.",
        status.eventTime() / MILLIS);
    add(
        "rules_current",
        "Whether the rules in force are those on disk.",
        flag(status.rulesRefused()));
    add("reading", "Whether the inputs are being read.", flag(status.trouble()));
    add("start_time_seconds", "When the service started.", status.started() / MILLIS);
    Runtime runtime = Runtime.getRuntime();
    add(
        "heap_bytes",
        "Heap in use, garbage included.",
        runtime.totalMemory() - runtime.freeMemory());
  }

  private void add(String name, String help, Number value) {
    declare(name, help);
    line(name, value);
  }

  private <T> void add(
      String name, String help, String label, Map<String, T> all, Function<T, Number> value) {
    declare(name, help);
    // Names of inputs, outputs, members, analyses and stores hold nothing that needs escaping.
    all.forEach((key, one) -> line(name + "{" + label + "=\"" + key + "\"}", value.apply(one)));
  }

  private void declare(String name, String help) {
    String type = name.endsWith("_total") ? "counter" : "gauge";
    text.append(
        "# HELP netverdict_%s %s\n# TYPE netverdict_%s %s\n".formatted(name, help, name, type));
  }

  private void line(String series, Number value) {
    String number = new BigDecimal(value.toString()).toPlainString();
    text.append("netverdict_").append(series).append(' ').append(number).append('\n');
  }

  private static int flag(String trouble) {
    return trouble.isEmpty() ? 1 : 0;
  }

  private static <T> Map<String, T> byName(List<T> items, Function<T, String> name) {
    Map<String, T> all = new LinkedHashMap<>();
    items.forEach(item -> all.put(name.apply(item), item));
    return all;
  }
}
