package org.netverdict.core.incident;

import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;

/** An incident while it changes. Others see it as a {@link Snapshot}. */
final class StoredIncident {
  private static final int MOST_ATTACKERS = 32;
  private static final int MOST_SIGNATURES = 8;
  private static final int LONGEST_MESSAGE = 1000;

  /** An incident as committed, and where its details are. */
  record Snapshot(Incident incident, long number, int changes, int version, long revision) {}

  /** Counts incidents in the order of their opening. */
  long number;

  String id = "";
  String caseId = "";
  Subject subject = new Subject(null, null, "");
  String analysis = "";
  String outcome = "";
  Severity severity = Severity.LOW;
  String rule = "";
  String message = "";
  Incident.Status status = Incident.Status.OPEN;
  Incident.@Nullable Resolution resolution;
  String assignee = "";
  Instant opened = Instant.EPOCH;
  Instant updated = Instant.EPOCH;
  List<Address> attackers = List.of();
  List<String> signatures = List.of();
  int verdicts;
  int changes;
  String lastVerdict = "";

  /** Whether its last verdict ended it, whatever people have done. */
  boolean ended;

  /** When it last changed, by the wall clock. */
  Instant touched = Instant.EPOCH;

  /** How often it has changed. */
  int version;

  /** The store's revision at its last change. */
  long revision;

  static StoredIncident openedBy(Verdict verdict, long number) {
    StoredIncident incident = new StoredIncident();
    incident.number = number;
    incident.id = verdict.incident();
    incident.caseId = verdict.incident();
    incident.subject = verdict.subject();
    incident.analysis = verdict.analysis();
    incident.opened = verdict.time();
    incident.updated = verdict.time();
    return incident;
  }

  /** Takes what a verdict says. Its status is the caller's to change. */
  void add(Verdict verdict, List<Address> hostile) {
    boolean latest = !verdict.time().isBefore(updated);
    int worse = verdict.severity().compareTo(severity);
    if (!verdict.closing() && (verdicts == 0 || worse > 0 || (worse == 0 && latest))) {
      outcome = verdict.outcome();
      severity = verdict.severity();
      rule = verdict.rule();
      message =
          verdict.message().substring(0, Math.min(verdict.message().length(), LONGEST_MESSAGE));
    }
    if (!verdict.closing()) {
      attackers =
          Stream.concat(attackers.stream(), hostile.stream())
              .distinct()
              .limit(MOST_ATTACKERS)
              .toList();
      signatures =
          Stream.concat(signatures.stream(), signaturesOf(verdict))
              .distinct()
              .limit(MOST_SIGNATURES)
              .toList();
    }
    opened = verdict.time().isBefore(opened) ? verdict.time() : opened;
    if (latest) {
      updated = verdict.time();
      ended = verdict.closing();
    }
    lastVerdict = verdict.id();
    verdicts++;
  }

  boolean isClosed() {
    return status == Incident.Status.CLOSED;
  }

  Incident toIncident() {
    return new Incident(
        id,
        caseId,
        subject,
        analysis,
        outcome,
        severity,
        rule,
        message,
        status,
        resolution,
        assignee,
        opened,
        updated,
        attackers,
        signatures,
        verdicts);
  }

  Snapshot snapshot() {
    return new Snapshot(toIncident(), number, changes, version, revision);
  }

  private static Stream<String> signaturesOf(Verdict verdict) {
    if (verdict.evidence().get("signatures") instanceof List<?> titles) {
      return titles.stream().map(String::valueOf);
    }
    return Parties.alerts(verdict).stream()
        .filter(alert -> alert.containsKey("signature") || alert.containsKey("sid"))
        .map(alert ->
            Stream.of("sid", alert.containsKey("signature") ? "signature" : "name")
                .filter(alert::containsKey)
                .map(key -> String.valueOf(alert.get(key)))
                .collect(Collectors.joining(" ")));
  }
}
