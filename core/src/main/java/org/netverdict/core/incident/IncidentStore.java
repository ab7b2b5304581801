package org.netverdict.core.incident;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The incidents that verdicts open and people change. One thread changes it, and calls {@link
 * #committed} after each commit of the storage. Others read through {@link #view}.
 */
public final class IncidentStore {
  public static final int CAPACITY = 200_000;

  /** Hears what playbooks must follow. */
  public interface Listener {
    /** Says that an incident has been closed, by a person's change or else by a verdict. */
    void closed(Incident incident, @Nullable Change change, Instant now);

    void merged(String fromCase, String intoCase);
  }

  static final class Counters {
    long incidents;
    long revision;
  }

  /** A host and one of the analyses that give it a new incident at each look. */
  private record Examined(String analysis, Subject subject) {}

  private final Site site;
  private final int capacity;
  private final Store<String, StoredIncident> incidents;
  private final Counters counters;
  private final IncidentDetails details;
  private final Cases cases;
  private final IncidentView view;
  private final Map<Examined, StoredIncident> latestExamination = new HashMap<>();
  private final Set<String> changed = new HashSet<>();
  private Optional<Listener> listener = Optional.empty();

  public IncidentStore(Site site, DurableStorage storage, State state) {
    this(site, storage, state, CAPACITY);
  }

  IncidentStore(Site site, DurableStorage storage, State state, int capacity) {
    this.site = site;
    this.capacity = capacity;
    this.incidents =
        state.store(
            new StoreSpec<>("incidents", 1, String.class, StoredIncident.class),
            2 * capacity,
            (_, _) -> false);
    this.counters = state.single("counters", 1, Counters.class, Counters::new);
    this.details = new IncidentDetails(storage, state);
    this.cases = new Cases(state);
    this.view = new IncidentView(details);
    incidents.forEach((_, incident) -> {
      cases.add(incident);
      view.put(incident.snapshot());
      if (!incident.ended && isExamination(incident.analysis, incident.outcome)) {
        latestExamination.put(new Examined(incident.analysis, incident.subject), incident);
      }
    });
    view.reach(counters.revision);
  }

  public IncidentView view() {
    return view;
  }

  /** Sets the one listener, or with null removes it. */
  public void listen(@Nullable Listener one) {
    listener = Optional.ofNullable(one);
  }

  /** Returns an incident as it stands, committed or not. */
  public Optional<Incident> get(String id) {
    return Optional.ofNullable(incidents.get(id)).map(StoredIncident::toIncident);
  }

  /** Returns an incident's case, or empty text if the incident is no longer kept. */
  public String caseOf(String id) {
    StoredIncident incident = incidents.get(id);
    return incident == null ? "" : incident.caseId;
  }

  public boolean isOpen(String id) {
    StoredIncident incident = incidents.get(id);
    return incident != null && !incident.isClosed();
  }

  public boolean isCaseOpen(String caseId) {
    return cases.isOpen(caseId);
  }

  /** Tells whether verdicts would go on joining the incident, whatever people have done with it. */
  public boolean isOngoing(String id) {
    StoredIncident incident = incidents.get(id);
    return incident != null && !incident.ended;
  }

  /** Tells whether the latest scan called the host a NAT device, and nobody has said otherwise. */
  public boolean isNat(Address host) {
    StoredIncident found = latestExamination.get(new Examined("nat", Subject.of(host)));
    return found != null && found.resolution != Incident.Resolution.FALSE_POSITIVE;
  }

  /** Takes a verdict, and tells whether it is news of an incident that is now not closed. */
  public boolean add(Verdict verdict, Instant now) {
    boolean outdated =
        isExamination(verdict.analysis(), verdict.outcome()) && !supersede(verdict, now);
    StoredIncident incident = incidents.get(verdict.incident());
    if (incident == null) {
      if (verdict.closing() || verdict.informational()) {
        return false;
      }
      incident = open(verdict, outdated, now);
    } else if (incident.lastVerdict.equals(verdict.id())) {
      return false;
    }
    boolean worse = verdict.severity().compareTo(incident.severity) > 0;
    incident.add(verdict, Parties.attackers(verdict, site));
    incident.ended |= outdated;
    details.add(incident, verdict);
    touch(incident, now);
    if (!verdict.closing()) {
      link(incident, Parties.links(verdict, site), now);
    }
    if (incident.ended) {
      end(incident, now);
    } else if (incident.isClosed() && (worse || incident.resolution == Incident.Resolution.ENDED)) {
      setStatus(incident, Incident.Status.OPEN, null);
    }
    return !incident.isClosed() && !verdict.closing();
  }

  /** Keeps the raw events behind an incident's latest verdict. */
  public void sample(String id, List<RawEvent> events) {
    StoredIncident incident = incidents.get(id);
    if (incident != null && !events.isEmpty()) {
      details.add(incident, events);
    }
  }

  /** Makes a person's change and returns the incident, or throws {@link UserError}. */
  public Incident apply(Change change, Instant now) {
    StoredIncident incident = incidents.get(change.id());
    if (incident == null) {
      throw new UserError("there is no incident " + Words.quoted(change.id()));
    }
    if (incident.changes >= IncidentDetails.MOST_CHANGES && change.kind() == Change.Kind.NOTE) {
      throw new UserError(
          "the incident has "
              + Words.count(IncidentDetails.MOST_CHANGES, "change")
              + " and takes no more notes");
    }
    switch (change.kind()) {
      case ACKNOWLEDGE -> {
        if (incident.isClosed()) {
          throw new UserError(
              "the incident is closed (" + incident.resolution + "); reopen it first");
        }
        setStatus(incident, Incident.Status.ACKNOWLEDGED, null);
      }
      case ASSIGN -> incident.assignee = change.text().strip();
      case NOTE -> {}
      case CLOSE_RESOLVED ->
          setStatus(incident, Incident.Status.CLOSED, Incident.Resolution.RESOLVED);
      case CLOSE_FALSE_POSITIVE ->
          setStatus(incident, Incident.Status.CLOSED, Incident.Resolution.FALSE_POSITIVE);
      case REOPEN -> setStatus(incident, Incident.Status.OPEN, null);
      case APPROVE, REJECT, UNDO ->
          throw new IllegalArgumentException(change.kind() + " is for actions");
    }
    incident.changes++;
    details.add(incident, change);
    touch(incident, now);
    Incident result = incident.toIncident();
    if (change.kind().closes()) {
      listener.ifPresent(one -> one.closed(result, change, now));
    }
    return result;
  }

  /** Drops the closed incidents that have not changed since then. */
  public void dropClosedBefore(Instant time) {
    List<StoredIncident> old = new ArrayList<>();
    incidents.forEach((_, incident) -> {
      if (incident.isClosed() && incident.touched.isBefore(time)) {
        old.add(incident);
      }
    });
    old.forEach(this::drop);
  }

  public boolean hasUncommitted() {
    return !changed.isEmpty();
  }

  /** Shows readers all changes so far. */
  public void committed() {
    for (String id : changed) {
      StoredIncident incident = incidents.get(id);
      if (incident == null) {
        view.remove(id);
      } else {
        view.put(incident.snapshot());
      }
    }
    changed.clear();
    view.reach(counters.revision);
  }

  private static boolean isExamination(String analysis, String outcome) {
    return switch (analysis) {
      case "scan" -> true;
      case "nat" -> !outcome.equals("undetermined");
      case "ddos" -> outcome.equals("expected");
      default -> false;
    };
  }

  /** Ends the incident of the look before, and tells whether this verdict is of the latest. */
  private boolean supersede(Verdict verdict, Instant now) {
    Examined key = new Examined(verdict.analysis(), verdict.subject());
    StoredIncident before = latestExamination.get(key);
    if (before == null || before.id.equals(verdict.incident())) {
      return true;
    }
    if (verdict.time().isBefore(before.updated)) {
      return false;
    }
    latestExamination.remove(key);
    before.add(verdict.closing() ? verdict : endedBy(verdict), List.of());
    details.add(before, verdict);
    touch(before, now);
    end(before, now);
    return true;
  }

  private static Verdict endedBy(Verdict next) {
    return new Verdict(
        next.id(),
        next.time(),
        next.incident(),
        next.analysis(),
        next.outcome(),
        next.subject(),
        next.severity(),
        next.quiet(),
        true,
        true,
        "",
        "",
        "",
        "",
        null,
        List.of(),
        "",
        Map.of());
  }

  private StoredIncident open(Verdict verdict, boolean outdated, Instant now) {
    if (incidents.size() >= capacity) {
      makeRoom(now);
    }
    StoredIncident incident = StoredIncident.openedBy(verdict, counters.incidents++);
    incidents.put(incident.id, incident);
    cases.add(incident);
    if (!outdated && isExamination(verdict.analysis(), verdict.outcome())) {
      latestExamination.put(new Examined(verdict.analysis(), verdict.subject()), incident);
    }
    return incident;
  }

  private void end(StoredIncident incident, Instant now) {
    if (!incident.isClosed()) {
      setStatus(incident, Incident.Status.CLOSED, Incident.Resolution.ENDED);
      Incident ended = incident.toIncident();
      listener.ifPresent(one -> one.closed(ended, null, now));
    }
  }

  private void link(StoredIncident incident, List<Address> hosts, Instant now) {
    List<String> joined = cases.link(incident, hosts, incidents::get);
    for (String other : joined.subList(1, joined.size())) {
      cases.merge(other, joined.getFirst()).forEach(moved -> touch(moved, now));
      listener.ifPresent(one -> one.merged(other, joined.getFirst()));
    }
  }

  private void setStatus(
      StoredIncident incident, Incident.Status status, Incident.@Nullable Resolution resolution) {
    cases.remove(incident);
    incident.status = status;
    incident.resolution = resolution;
    cases.add(incident);
  }

  private void touch(StoredIncident incident, Instant now) {
    incident.touched = now;
    incident.version++;
    incident.revision = ++counters.revision;
    incidents.put(incident.id, incident);
    changed.add(incident.id);
  }

  /**
   * Drops a twentieth: closed ones first, then those that nobody has touched, the mildest first.
   */
  private void makeRoom(Instant now) {
    List<StoredIncident> all = new ArrayList<>();
    incidents.forEach((_, incident) -> all.add(incident));
    all.sort(
        Comparator.comparing((StoredIncident incident) -> !incident.isClosed())
            .thenComparing(incident -> incident.changes > 0)
            .thenComparing(incident -> incident.severity)
            .thenComparingLong(incident -> incident.number));
    for (StoredIncident incident : all.subList(0, 1 + capacity / 20)) {
      if (!incident.isClosed()) {
        incidents.countEviction();
        end(incident, now);
      }
      drop(incident);
    }
  }

  private void drop(StoredIncident incident) {
    incidents.remove(incident.id);
    cases.remove(incident);
    details.remove(incident);
    latestExamination.remove(new Examined(incident.analysis, incident.subject), incident);
    counters.revision++;
    if (view.has(incident.id)) {
      changed.add(incident.id);
    } else {
      changed.remove(incident.id);
    }
  }
}
