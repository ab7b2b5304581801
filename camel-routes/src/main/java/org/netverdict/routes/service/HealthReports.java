package org.netverdict.routes.service;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.netverdict.core.ClusterStatus;
import org.netverdict.core.Fault;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.InputReport;
import org.netverdict.core.event.TroubleReport;
import org.netverdict.routes.delivery.Outbox;
import org.netverdict.routes.delivery.OutputWorker;
import org.netverdict.routes.merge.Input;

/** Writes the reports from which the health analysis works. For the service's thread. */
final class HealthReports {
  private static final int LONGEST_REASON = 500;
  private static final int MOST_LOGGED_CULPRITS = 100;

  private final Parts parts;
  private final List<Input> inputs;
  private final Outbox outbox;
  private final Map<String, Long> reported = new HashMap<>();
  private final Map<String, List<Fault>> faults = new TreeMap<>();
  private final Set<String> logged = new HashSet<>();
  private long allFaults;

  HealthReports(Parts parts, List<Input> inputs, Outbox outbox) {
    this.parts = parts;
    this.inputs = inputs;
    this.outbox = outbox;
  }

  void add(Fault fault) {
    allFaults++;
    faults.computeIfAbsent(fault.culprit(), culprit -> new ArrayList<>()).add(fault);
    if (logged.size() < MOST_LOGGED_CULPRITS && logged.add(fault.culprit())) {
      parts.log().accept(fault + " (further failures of it are counted, not listed)");
    }
  }

  long faults() {
    return allFaults;
  }

  /** Returns what has happened since the last call. */
  List<Event> take(Instant now, String rulesRefused) {
    List<Event> reports = new ArrayList<>();
    for (Input input : inputs) {
      reports.add(report(input, now));
      input.account().logAssumptions();
    }
    faults.forEach((culprit, all) -> {
      String reason = "on " + all.get(0).subject() + ", " + all.get(0).reason();
      reports.add(trouble(now, TroubleReport.Kind.FAULT, culprit, all.size(), reason));
    });
    faults.clear();
    parts
        .evictions()
        .forEach((store, total) -> {
          long count = growth("evictions " + store, total);
          if (count > 0) {
            reports.add(trouble(now, TroubleReport.Kind.EVICTION, store, count, ""));
          }
        });
    reports.add(condition(now, TroubleReport.Kind.RELOAD, "rules", rulesRefused));
    parts
        .events()
        .cluster()
        .map(ClusterStatus::trouble)
        .ifPresent(
            reason -> reports.add(condition(now, TroubleReport.Kind.OUTPUT, "cluster", reason)));
    for (OutputWorker worker : outbox.workers()) {
      String name = worker.settings().name();
      // Just after a start, an output with verdicts waiting has yet to show that it works.
      if (!worker.trouble().isEmpty() || worker.waiting() == 0 || worker.delivered() > 0) {
        reports.add(condition(now, TroubleReport.Kind.OUTPUT, name, worker.trouble()));
      }
    }
    return reports;
  }

  private InputReport report(Input input, Instant now) {
    String name = input.settings().name();
    return new InputReport(
        now,
        name,
        input.eventKind(),
        growth("events " + name, input.received()),
        growth("rejected " + name, input.account().rejected()),
        growth("dropped " + name, input.account().dropped()),
        input.clock().takeLeadSeconds(),
        input.settings().silentAfter().map(limit -> Math.max(1, limit.toSeconds())).orElse(0L));
  }

  private long growth(String counter, long total) {
    return total - Objects.requireNonNullElse(reported.put(counter, total), 0L);
  }

  private static Event condition(Instant now, TroubleReport.Kind kind, String name, String reason) {
    return trouble(now, kind, name, reason.isEmpty() ? 0 : 1, reason);
  }

  private static Event trouble(
      Instant now, TroubleReport.Kind kind, String culprit, long count, String reason) {
    String line = Words.printable(reason.replace("\n", "; "));
    return new TroubleReport(
        now, kind, culprit, count, line.substring(0, Math.min(line.length(), LONGEST_REASON)));
  }
}
