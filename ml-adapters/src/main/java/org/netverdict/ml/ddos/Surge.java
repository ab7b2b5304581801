package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * A rise that the model has scored, from flows or from counts.
 *
 * @param subject the victim, or the home host that sends this part of a flood
 * @param kind null if counts do not tell
 */
record Surge(
    Subject subject,
    @Nullable FloodKind kind,
    String unit,
    FloodScorer.Score score,
    Surge.Size size,
    Surge.Course course,
    Surge.Origin origin) {

  /** How large it is. An unknown number of sources or packet size is NaN. */
  record Size(
      double rate,
      double baseline,
      double floor,
      double volume,
      double samples,
      double sources,
      double packetBytes) {}

  /**
   * When it was.
   *
   * @param time when it could first be known, had its records come in order
   * @param start the first second that shows it
   * @param end the second after the last that shows it
   * @param reportingGap how many seconds may pass until the next report of the same traffic
   * @param recent the latest rates, one for each {@code recentStep} seconds
   */
  record Course(
      Instant time,
      long start,
      long end,
      long reportingGap,
      List<Double> recent,
      double recentStep) {}

  /** What flows tell of it, and counts do not. The details are evidence. */
  record Origin(
      boolean fromFlows,
      double topTargetShare,
      List<Address> topSources,
      Map<String, Object> details) {}

  String word() {
    return kind == null ? "unknown" : kind.word();
  }

  String title() {
    return kind == null ? "Flood" : kind.title();
  }

  Surge sentBy(Address host, double rate, Map<String, Object> details) {
    return new Surge(
        Subject.of(host),
        kind,
        unit,
        score,
        new Size(
            rate,
            size.baseline(),
            size.floor(),
            size.volume(),
            size.samples(),
            Double.NaN,
            size.packetBytes()),
        course,
        new Origin(true, 0, List.of(), details));
  }

  /** Describes the surge, for an attack that began in the given second. */
  Map<String, Object> evidence(long attackStart, boolean outbound) {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("kind", word());
    evidence.put("flood", title());
    evidence.put("direction", outbound ? "outbound" : "inbound");
    evidence.put("rate", size.rate());
    evidence.put("baseline", size.baseline());
    evidence.put("unit", unit);
    evidence.put("probability", score.probability());
    evidence.put("attack_start", Instant.ofEpochSecond(attackStart));
    evidence.put("sources", size.sources());
    evidence.put("packet_bytes", size.packetBytes());
    evidence.putAll(origin.details());
    if (!outbound) {
      evidence.put("recent_rate", course.recent());
      evidence.put("recent_step_s", course.recentStep());
      evidence.put("recent_end", RecentRates.endOfInterval(course.end(), course.recentStep()));
    }
    return evidence;
  }
}
