package org.netverdict.app.console;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.core.Severity;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentQuery;
import org.netverdict.core.incident.Workflow;

/**
 * The filters of {@code GET /api/incidents}.
 *
 * @param status without it, those that are not closed
 * @param severity the least
 */
record IncidentSearch(
    Optional<StatusFilter> status,
    Optional<Severity> severity,
    Optional<String> analysis,
    Optional<String> outcome,
    Optional<String> assignee,
    Optional<String> caseId,
    Optional<String> host,
    Optional<String> q,
    Optional<Instant> from,
    Optional<Instant> to,
    Optional<Order> order,
    Optional<Integer> offset,
    Optional<Integer> limit) {
  private static final int USUAL_LIMIT = 100;
  private static final int HIGHEST_LIMIT = 1_000;
  private static final int LONGEST_TEXT = 500;
  private static final int BUCKETS = 60;

  /** One status, or all. */
  enum StatusFilter {
    OPEN,
    ACKNOWLEDGED,
    CLOSED,
    ALL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The order, as the API spells it. */
  enum Order {
    WORST,
    NEWEST,
    OLDEST;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One page of incidents, and counts of all pages.
   *
   * @param analyses how many each has under the other filters
   * @param outcomes those that the chosen analysis has
   */
  record IncidentList(
      List<Incident> incidents,
      int total,
      Map<String, Integer> analyses,
      Set<String> outcomes,
      Timeline timeline) {}

  /** How many incidents opened in each step, by severity. Times are epoch milliseconds. */
  record Timeline(long from, long step, Map<String, List<Integer>> counts) {}

  IncidentList in(Workflow workflow) {
    IncidentQuery query = query();
    Map<String, Integer> analyses = new TreeMap<>();
    Set<String> outcomes = new HashSet<>();
    List<Incident> chosen = new ArrayList<>();
    workflow
        .matching(query)
        .forEach(incident -> {
          analyses.merge(incident.analysis(), 1, Integer::sum);
          if (analysis.isEmpty() || analysis.get().equals(incident.analysis())) {
            outcomes.add(incident.outcome());
            if (outcome.isEmpty() || outcome.get().equals(incident.outcome())) {
              chosen.add(incident);
            }
          }
        });
    return new IncidentList(
        query.page(chosen.stream()).incidents(),
        chosen.size(),
        analyses,
        new TreeSet<>(outcomes),
        timeline(chosen));
  }

  private IncidentQuery query() {
    if (limit.orElse(0) < 0 || limit.orElse(0) > HIGHEST_LIMIT || offset.orElse(0) < 0) {
      throw new UserError("\"limit\" is from 0 to " + HIGHEST_LIMIT + ", and \"offset\" from 0 up");
    }
    if (q.orElse("").length() > LONGEST_TEXT) {
      throw new UserError("a search may have " + LONGEST_TEXT + " characters");
    }
    if (Stream.concat(from.stream(), to.stream())
        .anyMatch(time -> Math.abs(time.getEpochSecond()) > 1L << 38)) {
      throw new UserError("a period's years have four digits");
    }
    return new IncidentQuery(
        status
            .map(given ->
                given == StatusFilter.ALL
                    ? Set.<Incident.Status>of()
                    : Set.of(Incident.Status.valueOf(given.name())))
            .orElse(EnumSet.of(Incident.Status.OPEN, Incident.Status.ACKNOWLEDGED)),
        severity.orElse(Severity.LOW),
        "",
        assignee.orElse(""),
        caseId.orElse(""),
        host.orElse(""),
        q.orElse(""),
        from.orElse(null),
        to.orElse(null),
        IncidentQuery.Order.valueOf(order.orElse(Order.WORST).name()),
        offset.orElse(0),
        limit.orElse(USUAL_LIMIT));
  }

  private Timeline timeline(List<Incident> incidents) {
    long earliest = Long.MAX_VALUE;
    long latest = Long.MIN_VALUE;
    for (Incident incident : incidents) {
      earliest = Math.min(earliest, incident.opened().getEpochSecond());
      latest = Math.max(latest, incident.updated().getEpochSecond());
    }
    long end =
        to.map(Instant::getEpochSecond)
                .orElse(incidents.isEmpty() ? Instant.now().getEpochSecond() : latest)
            + 1;
    long start = from.map(Instant::getEpochSecond).orElse(Math.min(earliest, end - BUCKETS));
    long step = Math.max(1, Math.ceilDiv(end - start, BUCKETS));
    int buckets = (int) Math.max(1, Math.ceilDiv(end - start, step));
    Map<Severity, int[]> bySeverity = new EnumMap<>(Severity.class);
    Stream.of(Severity.values()).forEach(level -> bySeverity.put(level, new int[buckets]));
    for (Incident incident : incidents) {
      long since = incident.opened().getEpochSecond() - start;
      if (since >= 0) {
        requireNonNull(bySeverity.get(incident.severity()))[
            (int) Math.min(buckets - 1, since / step)]++;
      }
    }
    Map<String, List<Integer>> counts = new LinkedHashMap<>();
    bySeverity.forEach(
        (level, each) -> counts.put(level.toString(), IntStream.of(each).boxed().toList()));
    return new Timeline(start * 1000, step * 1000, counts);
  }
}
