package org.netverdict.core.incident;

import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;

/**
 * Which incidents to list. Empty text and an empty set leave none out.
 *
 * @param host the subject, an address in it, or an attacker
 * @param text words that must each be in the id, subject, attackers, signatures, outcome, rule or
 *     message, in any letter case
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

  /** Orders incidents and cuts the page out. Only those up to the page's end are ever sorted. */
  public IncidentPage page(Stream<Incident> matching) {
    List<Incident> found = matching.toList();
    int first = Math.clamp(offset, 0, found.size());
    int end = Math.clamp((long) first + limit, first, found.size());
    Collection<Incident> leading = found;
    if (end < found.size() / 2) {
      PriorityQueue<Incident> best = new PriorityQueue<>(comparator().reversed());
      for (Incident incident : found) {
        if (best.size() < end
            || (end > 0 && best.comparator().compare(incident, best.element()) > 0)) {
          best.add(incident);
        }
        if (best.size() > end) {
          best.remove();
        }
      }
      leading = best;
    }
    return new IncidentPage(
        leading.stream().sorted(comparator()).toList().subList(first, end), found.size());
  }

  public Predicate<Incident> filter() {
    List<Predicate<Incident>> words =
        Stream.of(text.toLowerCase(Locale.ROOT).split("\\s+"))
            .filter(word -> !word.isEmpty())
            .map(IncidentQuery::mentioning)
            .toList();
    Address address = Address.tryParse(host);
    return incident ->
        (statuses.isEmpty() || statuses.contains(incident.status()))
            && incident.severity().compareTo(leastSeverity) >= 0
            && (analysis.isEmpty() || analysis.equals(incident.analysis()))
            && (assignee.isEmpty() || assignee.equals(incident.assignee()))
            && (caseId.isEmpty() || caseId.equals(incident.caseId()))
            && (from == null || !incident.updated().isBefore(from))
            && (to == null || !incident.opened().isAfter(to))
            && (host.isEmpty()
                || (address == null
                    ? host.equals(incident.subject().toString())
                    : concerns(incident, address)))
            && (words.isEmpty() || words.stream().allMatch(word -> word.test(incident)));
  }

  private static boolean concerns(Incident incident, Address address) {
    Network network = incident.subject().network();
    return address.equals(incident.subject().address())
        || (network != null && network.contains(address))
        || incident.attackers().contains(address);
  }

  /** A whole address does not find a longer one. */
  private static Predicate<Incident> mentioning(String word) {
    Address address = Address.tryParse(word);
    if (address != null) {
      String spelt = address.toString();
      Pattern whole = Pattern.compile("(?<![\\w.:])" + Pattern.quote(spelt) + "(?!\\w|[.:]\\w)");
      return incident ->
          concerns(incident, address)
              || (incident.message().contains(spelt) && whole.matcher(incident.message()).find());
    }
    boolean numeric = word.matches("[\\p{XDigit}.:]+");
    Predicate<String> has = text -> text.toLowerCase(Locale.ROOT).contains(word);
    return incident ->
        incident.id().startsWith(word)
            || has.test(incident.message())
            || has.test(incident.outcome())
            || has.test(incident.rule())
            || has.test(incident.subject().toString())
            || incident.signatures().stream().anyMatch(has)
            || (numeric && incident.attackers().stream().map(Address::toString).anyMatch(has));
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
