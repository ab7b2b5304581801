package org.netverdict.core.incident;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.netverdict.core.Verdict;

/** The incidents as last committed. Any thread may read. */
public final class IncidentView {
  private static final int MOST_TOLD = 200;
  private static final Duration QUERY_BEFORE = Duration.ofHours(1);
  private static final Duration QUERY_AFTER = Duration.ofMinutes(5);

  /**
   * An incident at one of its changes.
   *
   * @param version rises with each change of this incident
   * @param revision rises with each change of any
   */
  public record Versioned(Incident incident, int version, long revision) {}

  private final Map<String, StoredIncident.Snapshot> byId = new ConcurrentHashMap<>();
  private final IncidentDetails details;
  private volatile long revision;

  IncidentView(IncidentDetails details) {
    this.details = details;
  }

  /** Returns the revision up to which all changes can be read. */
  public long revision() {
    return revision;
  }

  public Stream<Incident> all() {
    return byId.values().stream().map(StoredIncident.Snapshot::incident);
  }

  public Optional<Incident> get(String id) {
    return Optional.ofNullable(byId.get(id)).map(StoredIncident.Snapshot::incident);
  }

  /** Returns the incidents whose last change came after that revision, in the order of change. */
  public List<Versioned> changedSince(long seen) {
    return byId.values().stream()
        .filter(snapshot -> snapshot.revision() > seen)
        .map(
            snapshot -> new Versioned(snapshot.incident(), snapshot.version(), snapshot.revision()))
        .sorted(Comparator.comparingLong(Versioned::revision))
        .toList();
  }

  public Optional<IncidentDetail> detail(String id, List<Action> actions) {
    return Optional.ofNullable(byId.get(id))
        .map(found ->
            new IncidentDetail(
                found.incident(),
                details.verdicts(found),
                details.history(found),
                actions,
                details.samples(found),
                query(found.incident())));
  }

  public Optional<CaseStory> story(String caseId) {
    List<StoredIncident.Snapshot> members =
        byId.values().stream()
            .filter(snapshot -> snapshot.incident().caseId().equals(caseId))
            .sorted(
                Comparator.comparing((StoredIncident.Snapshot member) -> member.incident().opened())
                    .thenComparingLong(StoredIncident.Snapshot::number))
            .toList();
    List<StoredIncident.Snapshot> worst =
        members.stream()
            .sorted(
                Comparator.comparing(
                    member -> member.incident().severity(), Comparator.reverseOrder()))
            .limit(MOST_TOLD)
            .toList();
    if (worst.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new CaseStory(
            caseId,
            worst.getFirst().incident().severity(),
            members.stream().map(StoredIncident.Snapshot::incident).toList(),
            worst.stream()
                .flatMap(member -> details.verdicts(member).stream())
                .distinct()
                .sorted(Comparator.comparing(Verdict::time))
                .toList()));
  }

  void put(StoredIncident.Snapshot snapshot) {
    byId.put(snapshot.incident().id(), snapshot);
  }

  void remove(String id) {
    byId.remove(id);
  }

  boolean has(String id) {
    return byId.containsKey(id);
  }

  void reach(long committed) {
    revision = committed;
  }

  private static String query(Incident incident) {
    String time =
        "@timestamp:[\"%s\" TO %s]"
            .formatted(
                incident.opened().minus(QUERY_BEFORE),
                incident.isClosed() ? "\"" + incident.updated().plus(QUERY_AFTER) + "\"" : "*");
    return incident.subject().location() == null
        ? time
        : "(source.ip:\"%1$s\" OR destination.ip:\"%1$s\") AND %2$s"
            .formatted(incident.subject(), time);
  }
}
