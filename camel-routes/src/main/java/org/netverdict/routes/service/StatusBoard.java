package org.netverdict.routes.service;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.routes.delivery.Outbox;
import org.netverdict.routes.delivery.OutputWorker;
import org.netverdict.routes.input.InputAccount;
import org.netverdict.routes.merge.Input;
import org.netverdict.routes.workflow.WorkflowEngine;

/** Publishes the service's figures. Its thread updates them; any thread may read them. */
final class StatusBoard {
  private final Parts parts;
  private final List<Input> inputs;
  private final Outbox outbox;
  private final WorkflowEngine workflow;
  private final Checkpoints checkpoints;
  private final HealthReports reports;
  private final Rates rates = new Rates();
  private final Instant started = Instant.now();
  private volatile @Nullable Status status;

  StatusBoard(
      Parts parts,
      List<Input> inputs,
      Outbox outbox,
      Checkpoints checkpoints,
      HealthReports reports,
      WorkflowEngine workflow) {
    this.workflow = workflow;
    this.parts = parts;
    this.inputs = inputs;
    this.outbox = outbox;
    this.checkpoints = checkpoints;
    this.reports = reports;
  }

  Status status() {
    return requireNonNull(status);
  }

  void update(String trouble, String rulesRefused) {
    long now = System.currentTimeMillis();
    Map<String, Long> totals = outbox.totals();
    parts.events().totals().forEach((analysis, count) -> totals.merge(analysis, count, Long::sum));
    status =
        new Status(
            now,
            started.toEpochMilli(),
            trouble,
            rulesRefused,
            millis(parts.events().time()),
            parts.events().late(),
            reports.faults(),
            checkpoints.count(),
            checkpoints.lastLength().toMillis(),
            totals,
            parts.evictions(),
            inputs.stream().map(input -> describe(input, now)).toList(),
            Stream.concat(
                    outbox.workers().stream().map(worker -> describe(worker, now)),
                    workflow.responders().stream())
                .toList(),
            parts.events().cluster().orElse(null));
  }

  private Status.OfInput describe(Input input, long now) {
    InputAccount account = input.account();
    return new Status.OfInput(
        account.name(),
        input.transport().describe(),
        account.events(),
        rates.perSecond("input " + account.name(), account.events(), now),
        account.rejected(),
        account.dropped(),
        millis(input.lastEvent()),
        input.lagSeconds(),
        account.trouble());
  }

  private Status.OfOutput describe(OutputWorker worker, long now) {
    String name = worker.settings().name();
    return new Status.OfOutput(
        name,
        worker.settings().kind(),
        worker.delivered(),
        rates.perSecond("output " + name, worker.delivered(), now),
        Math.max(0, worker.waiting()),
        worker.refused(),
        millis(worker.lastDelivery()),
        worker.trouble(),
        worker.warning());
  }

  private static long millis(Optional<Instant> time) {
    return time.map(Instant::toEpochMilli).orElse(0L);
  }
}
