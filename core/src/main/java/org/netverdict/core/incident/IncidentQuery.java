package org.netverdict.core.incident;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;

/**
 * Which incidents to list. Empty text and an empty set leave none out.
 *
 * @param host the subject, an address in it, or an attacker
 * @param text sought in the id, subject, outcome, rule and message, in any letter case
 * @param from leaves out those last updated before it
 * @param to leaves out those opened after it
 */
public record IncidentQuery(
    Set<Incident.Status> statuses,
    Severity leastSeverity,
    String analysis,
    String assignee,
    String caseId,
    String host,
    String text,
    @Nullable Instant from,
    @Nullable Instant to,
    Order order,
    int offset,
    int limit) {

  /** The order of a list. Among equally bad incidents, the one updated last comes first. */
  public enum Order {
    WORST,
    NEWEST,
    OLDEST
  }

  /** Asks for all with one of these statuses, the worst first. */
  public static IncidentQuery of(Set<Incident.Status> statuses) {
    return new IncidentQuery(
        statuses, Severity.LOW, "", "", "", "", "", null, null, Order.WORST, 0, Integer.MAX_VALUE);
  }

  IncidentPage select(Stream<Incident> all) {
    List<Incident> found = all.filter(filter()).sorted(comparator()).toList();
    int first = Math.clamp(offset, 0, found.size());
    int end = Math.clamp((long) first + limit, first, found.size());
    return new IncidentPage(found.subList(first, end), found.size());
  }

  private Predicate<Incident> filter() {
    String sought = text.toLowerCase(Locale.ROOT);
    Address address = Address.tryParse(host);
    return incident ->
        (statuses.isEmpty() || statuses.contains(incident.status()))
            && incident.severity().compareTo(leastSeverity) >= 0
            && (analysis.isEmpty() || analysis.equals(incident.analysis()))
            && (assignee.isEmpty() || assignee.equals(incident.assignee()))
            && (caseId.isEmpty() || caseId.equals(incident.caseId()))
            && (from == null || !incident.updated().isBefore(from))
            && (to == null || !incident.opened().isAfter(to))
            && (host.isEmpty() || concerns(incident, address))
            && (sought.isEmpty() || mentions(incident, sought));
  }

  private boolean concerns(Incident incident, @Nullable Address address) {
    if (address == null) {
      return host.equals(incident.subject().toString());
    }
    Network network = incident.subject().network();
    return address.equals(incident.subject().address())
        || (network != null && network.contains(address))
        || incident.attackers().contains(address);
  }

  private static boolean mentions(Incident incident, String sought) {
    return incident.id().startsWith(sought)
        || incident.outcome().toLowerCase(Locale.ROOT).contains(sought)
        || incident.message().toLowerCase(Locale.ROOT).contains(sought)
        || incident.rule().toLowerCase(Locale.ROOT).contains(sought)
        || incident.subject().toString().toLowerCase(Locale.ROOT).contains(sought);
  }

  private Comparator<Incident> comparator() {
    return (left, right) -> {
      int first =
          switch (order) {
            case WORST ->
                left.severity() != right.severity()
                    ? right.severity().compareTo(left.severity())
                    : right.updated().compareTo(left.updated());
            case NEWEST -> right.updated().compareTo(left.updated());
            case OLDEST -> left.opened().compareTo(right.opened());
          };
      return first != 0 ? first : left.id().compareTo(right.id());
    };
  }
}
