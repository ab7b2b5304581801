package org.netverdict.ml.ddos;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/** The filter that is suggested for a flood: one match for each kind of traffic in it. */
final class FloodFilter {
  /** A smaller part of the flood is left to pass, where matching it would hit usual traffic. */
  private static final double WORTH_HARM = 0.25;

  private final Subject victim;
  private final @Nullable Address publicAddress;
  private final List<UsualFlows.Example> usual;
  private final List<PacketMatch> matches = new ArrayList<>();
  private double covered;

  /**
   * Chooses the filter.
   *
   * @param publicAddress the victim's address in front of a NAT device
   * @param parts the principal one first
   */
  FloodFilter(
      Subject victim,
      @Nullable Address publicAddress,
      List<ScoredGroup> parts,
      List<UsualFlows.Example> usual) {
    this.victim = victim;
    this.publicAddress = publicAddress;
    this.usual = usual;
    double total = parts.stream().mapToDouble(part -> part.group().packets).sum();
    for (ScoredGroup part : parts) {
      MatchSearch search = new MatchSearch(part.group(), part.shareOverBaseline(), usual);
      PacketMatch match = search.best();
      double share = part.group().packets / total;
      if (matches.isEmpty() || share >= WORTH_HARM || usual.stream().noneMatch(match::hits)) {
        matches.add(match);
        covered += share * search.covered(match);
      }
    }
  }

  static String destination(Subject victim) {
    return (victim.network() != null ? "dst net " : "dst host ") + victim;
  }

  /** Adds the filter to evidence: for the whole flood, or for one sender's part of it. */
  void describe(@Nullable Address sender, Map<String, Object> evidence) {
    List<PacketMatch> own =
        matches.stream().map(match -> sender == null ? match : match.from(sender)).toList();
    boolean v4 = requireNonNull(victim.location()).isV4();
    String to =
        publicAddress == null
            ? destination(victim)
            : "(%s or dst host %s)".formatted(destination(victim), publicAddress);
    String what =
        own.size() == 1
            ? own.getFirst().pcap(v4)
            : own.stream()
                .map(match -> match.pcap(v4))
                .collect(Collectors.joining(") or (", "((", "))"));
    evidence.put("filter", to + " and " + what);
    evidence.put("match", own.stream().map(PacketMatch::fields).toList());
    evidence.put("filter_flood_share", covered);
    if (sender == null) {
      long hit =
          usual.stream().filter(flow -> own.stream().anyMatch(match -> match.hits(flow))).count();
      evidence.put("filter_normal_share", usual.isEmpty() ? 0 : (double) hit / usual.size());
      evidence.put("normal_flows", usual.size());
    }
  }
}
