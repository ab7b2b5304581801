package org.netverdict.routes.service;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.netverdict.core.ClusterStatus;

/** Micrometer meters that show the figures of a status. Thread-safe. */
final class Metrics {
  private static final double MILLIS = 1000;

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<String, Figure> figures = new HashMap<>();

  /** What a meter reads. It goes when a status no longer has it, as when a member has left. */
  private static final class Figure {
    final Meter meter;
    double value;
    boolean current;

    Figure(Function<Figure, Meter> register) {
      meter = register.apply(this);
    }
  }

  /** Returns the status in Prometheus's text format. */
  synchronized String scrape(Status status) {
    figures.values().forEach(figure -> figure.current = false);
    status.inputs().forEach(this::input);
    status.outputs().forEach(this::output);
    service(status);
    Optional.ofNullable(status.cluster()).ifPresent(this::cluster);
    figures.values().stream()
        .filter(figure -> !figure.current)
        .forEach(figure -> registry.remove(figure.meter));
    figures.values().removeIf(figure -> !figure.current);
    return registry.scrape();
  }

  private void input(Status.OfInput input) {
    Tags by = Tags.of("input", input.name());
    counter("events", "Events that reached the pipeline.", by, input.events());
    counter("rejected", "Records that could not be read.", by, input.rejected());
    counter("dropped", "Messages lost or turned away.", by, input.dropped());
    gauge("input.lag.seconds", "Age of the newest event when read.", by, input.lagSeconds());
    gauge("input.last.event.seconds", "Time of the newest event.", by, input.lastEvent() / MILLIS);
    gauge("input.up", "Whether the input can be read.", by, flag(input.trouble()));
  }

  private void output(Status.OfOutput output) {
    Tags by = Tags.of("output", output.name());
    counter("delivered", "Verdicts delivered.", by, output.delivered());
    counter("refused", "Verdicts refused for good.", by, output.refused());
    gauge("output.waiting", "Verdicts waiting on disk.", by, (double) output.waiting());
    gauge("output.up", "Whether the last delivery worked.", by, flag(output.trouble()));
  }

  private void service(Status status) {
    status
        .verdicts()
        .forEach((analysis, count) ->
            counter("verdicts", "Verdicts reached.", Tags.of("analysis", analysis), count));
    status
        .evictions()
        .forEach((store, count) ->
            counter(
                "evictions", "Entries dropped from a full store.", Tags.of("store", store), count));
    Tags none = Tags.empty();
    counter("late.events", "Events that came after their second had closed.", none, status.late());
    counter("faults", "Failures of a rule or model.", none, status.faults());
    counter("checkpoints", "Commits of the state.", none, status.checkpoints());
    gauge(
        "checkpoint.seconds",
        "Length of the last commit.",
        none,
        status.checkpointMillis() / MILLIS);
    gauge(
        "event.time.seconds",
        "Event time that the pipeline has reached.",
        none,
        status.eventTime() / MILLIS);
    gauge(
        "rules.current",
        "Whether the rules in force are those on disk.",
        none,
        flag(status.rulesRefused()));
    gauge("reading", "Whether the inputs are being read.", none, flag(status.trouble()));
    gauge("start.time.seconds", "When the service started.", none, status.started() / MILLIS);
    Runtime runtime = Runtime.getRuntime();
    gauge(
        "heap.bytes",
        "Heap in use, garbage included.",
        none,
        (double) (runtime.totalMemory() - runtime.freeMemory()));
  }

  private void cluster(ClusterStatus cluster) {
    gauge(
        "cluster.up", "Whether this member does its part.", Tags.empty(), flag(cluster.trouble()));
    for (ClusterStatus.Member member : cluster.members()) {
      Tags by = Tags.of("member", member.name());
      gauge("cluster.partitions", "Partitions being judged.", by, member.partitions());
      gauge("cluster.lag", "Messages waiting in the broker.", by, (double) member.lag());
    }
  }

  private void counter(String name, String help, Tags tags, long count) {
    set(
        name + tags,
        (double) count,
        figure ->
            FunctionCounter.builder("netverdict." + name, figure, read -> read.value)
                .description(help)
                .tags(tags)
                .register(registry));
  }

  private void gauge(String name, String help, Tags tags, double value) {
    set(
        name + tags,
        value,
        figure ->
            Gauge.builder("netverdict." + name, figure, read -> read.value)
                .description(help)
                .tags(tags)
                .register(registry));
  }

  private void set(String key, double value, Function<Figure, Meter> register) {
    Figure figure = figures.computeIfAbsent(key, _ -> new Figure(register));
    figure.value = value;
    figure.current = true;
  }

  private static int flag(String trouble) {
    return trouble.isEmpty() ? 1 : 0;
  }
}
