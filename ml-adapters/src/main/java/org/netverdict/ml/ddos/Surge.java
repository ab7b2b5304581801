package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * A rise that the model has scored, from flows or from counts.
 *
 * @param kind null if counts do not tell
 * @param start the first second that shows it
 * @param end the second after the last that shows it
 * @param reportingGap how many seconds may pass until the next report of the same traffic
 * @param recent the latest rates, one for each {@code recentStep} seconds
 * @param parties null for counts
 */
record Surge(
    Subject subject,
    Instant time,
    @Nullable Kind kind,
    String unit,
    Scorer.Score score,
    Surge.Size size,
    long start,
    long end,
    long reportingGap,
    List<Double> recent,
    double recentStep,
    @Nullable Parties parties) {
  /** How large it is. An unknown number of sources or packet size is NaN. */
  record Size(
      double rate,
      double baseline,
      double floor,
      double volume,
      double samples,
      double sources,
      double packetBytes) {}

  private static final double NOTABLE_SHARE = 0.005;
  private static final double NOTABLE_PORT_SHARE = 0.1;
  private static final int MOST_LISTED = 5;

  /** A filter names ports or sources only if those listed carry this much of the flood. */
  private static final double COVERING_SHARE = 0.8;

  String word() {
    return kind == null ? "unknown" : kind.word();
  }

  String title() {
    return kind == null ? "Flood" : kind.title();
  }

  List<Address> topSources() {
    return parties == null
        ? List.of()
        : listed(parties.sources, NOTABLE_SHARE).stream().map(Heaviest.Entry::address).toList();
  }

  /** Describes the surge, for an attack that began in the given second. */
  Map<String, Object> evidence(long attackStart) {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("kind", word());
    evidence.put("flood", title());
    evidence.put("direction", "inbound");
    evidence.put("rate", size.rate());
    evidence.put("baseline", size.baseline());
    evidence.put("unit", unit);
    evidence.put("probability", score.probability());
    evidence.put("attack_start", Instant.ofEpochSecond(attackStart));
    evidence.put("sources", size.sources());
    evidence.put("packet_bytes", size.packetBytes());
    if (parties != null) {
      evidence.put("top_sources", topSources());
      evidence.put("top_ports", ports(parties.ports));
      if (kind == Kind.REFLECTION) {
        evidence.put("top_source_ports", ports(parties.sourcePorts));
      }
    }
    evidence.put("filter", filter(null));
    evidence.put("recent_rate", recent);
    evidence.put("recent_step_s", recentStep);
    return evidence;
  }

  /** Returns a pcap filter for the flood, or for one sender's part of it. */
  String filter(@Nullable Address sender) {
    List<String> terms = new ArrayList<>();
    Address location = subject.location();
    if (location != null) {
      terms.add((subject.network() != null ? "dst net " : "dst host ") + subject);
    }
    if (kind != null) {
      terms.add(kind.filter(location == null || location.isV4()));
    }
    if (sender != null) {
      terms.add("src host " + sender);
    } else if (parties != null) {
      narrow(terms, parties.sourcePorts, entry -> "src port " + entry.low());
      narrow(terms, parties.ports, entry -> "dst port " + entry.low());
      narrow(terms, parties.sources, entry -> "src host " + entry.address());
    }
    return terms.isEmpty() ? "ip or ip6" : String.join(" and ", terms);
  }

  private static void narrow(
      List<String> terms, Heaviest heaviest, Function<Heaviest.Entry, String> term) {
    List<Heaviest.Entry> top = listed(heaviest, NOTABLE_PORT_SHARE);
    if (top.stream().mapToDouble(Heaviest.Entry::share).sum() >= COVERING_SHARE) {
      String any = top.stream().map(term).collect(Collectors.joining(" or "));
      terms.add(top.size() > 1 ? "(" + any + ")" : any);
    }
  }

  private static List<Long> ports(Heaviest ports) {
    return listed(ports, NOTABLE_PORT_SHARE).stream().map(Heaviest.Entry::low).toList();
  }

  private static List<Heaviest.Entry> listed(Heaviest heaviest, double share) {
    List<Heaviest.Entry> all = heaviest.above(share);
    List<Heaviest.Entry> some = all.isEmpty() && share == NOTABLE_SHARE ? heaviest.above(0) : all;
    return some.subList(0, Math.min(MOST_LISTED, some.size()));
  }
}
