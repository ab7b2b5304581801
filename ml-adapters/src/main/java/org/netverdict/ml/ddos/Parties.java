package org.netverdict.ml.ddos;

import java.util.List;
import org.netverdict.core.event.Flow;

/** Who sends one kind of traffic to a target, and to which hosts and ports. Mergeable. */
final class Parties {
  private static final int SOURCES = 16;
  private static final int PORTS = 8;
  private static final int HOME_SENDERS = 256;

  Heaviest sources = new Heaviest();
  Heaviest homeSenders = new Heaviest();
  Heaviest targets = new Heaviest();
  Heaviest ports = new Heaviest();
  Heaviest sourcePorts = new Heaviest();

  /**
   * Returns parties with room for what this kind of traffic to a host or network is described by.
   */
  static Parties of(Kind kind, boolean toNetwork) {
    Parties parties = new Parties();
    parties.sources = new Heaviest(SOURCES);
    parties.ports = new Heaviest(PORTS);
    parties.targets = toNetwork ? new Heaviest(SOURCES) : parties.targets;
    parties.sourcePorts = kind == Kind.REFLECTION ? new Heaviest(PORTS) : parties.sourcePorts;
    return parties;
  }

  void add(Flow flow, Kind kind, boolean toNetwork, double packets, boolean fromHome) {
    sources.add(flow.sourceHigh, flow.sourceLow, packets);
    if (fromHome) {
      if (homeSenders.total() == 0) {
        homeSenders = new Heaviest(HOME_SENDERS);
      }
      homeSenders.add(flow.sourceHigh, flow.sourceLow, packets);
    }
    if (toNetwork) {
      targets.add(flow.destinationHigh, flow.destinationLow, packets);
    }
    if (kind == Kind.ICMP || kind == Kind.IP || flow.destinationPort < 0) {
      ports.dilute(packets);
    } else {
      ports.add(0, flow.destinationPort, packets);
    }
    if (kind == Kind.REFLECTION) {
      sourcePorts.add(0, flow.sourcePort, packets);
    }
  }

  void merge(Parties other) {
    sources.merge(other.sources);
    homeSenders.merge(other.homeSenders);
    targets.merge(other.targets);
    ports.merge(other.ports);
    sourcePorts.merge(other.sourcePorts);
  }

  void fade(double factor) {
    sources.fade(factor);
    homeSenders.fade(factor);
    targets.fade(factor);
    ports.fade(factor);
    sourcePorts.fade(factor);
  }

  double topTargetShare() {
    return targets.above(0).stream().mapToDouble(Heaviest.Entry::share).findFirst().orElse(0);
  }

  /** Returns the home hosts that send at least this share of all the traffic. */
  List<Heaviest.Entry> homeSendersAbove(double share) {
    double home = homeSenders.total() / sources.total();
    return homeSenders.above(share / home).stream()
        .map(entry -> new Heaviest.Entry(entry.high(), entry.low(), entry.share() * home))
        .toList();
  }
}
