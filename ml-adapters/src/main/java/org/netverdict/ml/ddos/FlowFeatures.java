package org.netverdict.ml.ddos;

import static org.netverdict.ml.ddos.FloodKind.ANSWERED;
import static org.netverdict.ml.ddos.FloodKind.CONNECTION;
import static org.netverdict.ml.ddos.FloodKind.ICMP;
import static org.netverdict.ml.ddos.FloodKind.IP;
import static org.netverdict.ml.ddos.FloodKind.REFLECTION;
import static org.netverdict.ml.ddos.FloodKind.SYN;
import static org.netverdict.ml.ddos.FloodKind.TCP;
import static org.netverdict.ml.ddos.FloodKind.UDP;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.netverdict.core.event.Flow;
import org.netverdict.ml.model.Schema;

/**
 * What the model sees of one kind of flows in one window. Training and scoring share it. Each
 * feature has a few levels, so that the model cannot learn its examples by heart, and is 0 for the
 * kinds that it says nothing about.
 */
public final class FlowFeatures {
  /**
   * What is known of the traffic besides its flows.
   *
   * @param overBaseline 0 if there is no history
   */
  record Setting(
      FloodTarget target,
      boolean atHome,
      PartialWindows partial,
      PortRoles ports,
      double overFloor,
      double overBaseline) {}

  private interface Measure {
    int of(FlowGroup group, Setting setting);
  }

  private record Feature(String name, Set<FloodKind> kinds, Measure measure) {}

  /** The first so many features can only grow when there is more of the same traffic. */
  static final int GROWING = 4;

  /** The level of a rise over a baseline that is not known. It is above all those that grow. */
  static final int NO_HISTORY = 4;

  private static final int FIRST_USER_PORT = 1024;
  private static final int FIRST_CLIENT_PORT = 32_768;
  private static final int SYN_WITH_OPTIONS_BYTES = 48;
  private static final int MOST_VOICE_BYTES = 320;
  private static final int MOST_PROBE_BYTES = 110;
  private static final int LARGE_ANSWER_BYTES = 900;
  private static final int TUNNELLED_BYTES = 250;
  private static final double MOST = 0.55;
  private static final int GRE = 47;
  private static final int ESP = 50;

  private static final Set<FloodKind> ANY = EnumSet.allOf(FloodKind.class);
  private static final Set<FloodKind> OF_TCP = EnumSet.of(SYN, TCP);
  private static final Set<FloodKind> OF_UDP = EnumSet.of(UDP, REFLECTION);
  private static final Set<FloodKind> DATAGRAMS = EnumSet.of(UDP, REFLECTION, IP);
  private static final Set<FloodKind> PROBING = EnumSet.of(SYN, TCP, UDP, ICMP);

  private static final List<Feature> FEATURES = features();

  public static final Schema SCHEMA =
      new Schema(FEATURES.stream().map(Feature::name).toList(), CountFeatures.SCHEMA.classes());

  private FlowFeatures() {}

  static double[] of(FlowGroup group, Setting setting) {
    return FEATURES.stream()
        .mapToDouble(feature ->
            feature.kinds().contains(group.kind) ? feature.measure().of(group, setting) : 0)
        .toArray();
  }

  private static List<Feature> features() {
    List<Feature> all = new ArrayList<>();
    all.add(new Feature("over_floor", ANY, (_, at) -> level(at.overFloor(), 3, 12, 30)));
    all.add(
        new Feature(
            "over_baseline",
            ANY,
            (_, at) -> at.overBaseline() == 0 ? NO_HISTORY : level(at.overBaseline(), 3, 9, 30)));
    all.add(
        is(
            "repeats_probes",
            PROBING,
            (group, at) ->
                isLikeScan(group, at) && group.repeats() >= (isSpread(group, at) ? 40 : 4)));
    all.add(
        is(
            "lasting",
            EnumSet.of(REFLECTION, CONNECTION),
            (group, _) -> group.lastMillis() - group.firstMillis() >= 2500));
    for (FloodKind kind : FloodKind.ALL) {
      all.add(is("is_" + kind.name().toLowerCase(Locale.ROOT), EnumSet.of(kind), (_, _) -> true));
    }
    addShape(all);
    addTcp(all);
    addPeers(all);
    addPorts(all);
    return all;
  }

  private static void addShape(List<Feature> all) {
    all.add(
        new Feature(
            "sources",
            EnumSet.of(TCP, UDP, REFLECTION, IP, ANSWERED),
            (group, _) ->
                Math.max(
                    0, spread(group, SampledFlow::source) - (group.kind == REFLECTION ? 0 : 1))));
    all.add(
        is(
            "large_packets",
            OF_UDP,
            (group, _) ->
                group.packetBytes() > (group.kind == UDP ? MOST_VOICE_BYTES : LARGE_ANSWER_BYTES)));
    all.add(most("lone", EnumSet.of(TCP, ANSWERED), SampledFlow.LONE));
    all.add(most("varied", EnumSet.of(TCP, UDP, REFLECTION), SampledFlow.VARIED));
    all.add(is("like_scan", PROBING, FlowFeatures::isLikeScan));
    all.add(
        is(
            "like_calls_or_game",
            OF_UDP,
            (group, _) -> group.share(FlowFeatures::isLikeCallOrGame) >= 0.75));
    all.add(
        most(
            "replies",
            EnumSet.of(TCP, ICMP),
            (flow, _) -> MeasuredFlow.isReply(flow.protocol(), flow.detail())));
    all.add(
        most(
            "gre_tunnel",
            EnumSet.of(IP),
            (flow, _) -> flow.protocol() == GRE && flow.bytes() >= TUNNELLED_BYTES));
    all.add(most("esp", EnumSet.of(IP), (flow, _) -> flow.protocol() == ESP));
  }

  private static void addTcp(List<Feature> all) {
    all.add(is("sampled", OF_TCP, (group, _) -> group.packets > 1.5 * group.samples));
    all.add(
        new Feature(
            "beside_connections",
            OF_TCP,
            (_, at) ->
                level(
                    at.partial().connections / Math.max(1e-9, at.partial().suspectTcp),
                    0.055,
                    0.65,
                    3.3)));
    all.add(
        is(
            "any_port_from_few",
            EnumSet.of(SYN),
            (group, _) ->
                spread(group, SampledFlow::source) < 2
                    && spread(group, SampledFlow::destinationPort) == 2));
    all.add(
        most(
            "acknowledgements",
            EnumSet.of(TCP),
            (flow, _) ->
                flow.detail() <= 0
                    || (flow.detail() & (Flow.ACK | Flow.SYN | Flow.RST)) == Flow.ACK));
    all.add(
        most(
            "to_low_port", EnumSet.of(TCP), (flow, _) -> flow.destinationPort() < FIRST_USER_PORT));
  }

  private static void addPeers(List<Feature> all) {
    all.add(
        is("two_way", EnumSet.of(TCP, UDP, REFLECTION, IP, ICMP), (_, at) -> at.partial().twoWay));
    all.add(most("answered", EnumSet.of(REFLECTION), SampledFlow.ANSWERED));
    all.add(most("lopsided", EnumSet.of(REFLECTION), SampledFlow.LOPSIDED));
    all.add(
        most(
            "leaving",
            EnumSet.of(REFLECTION),
            (flow, _) -> flow.is(SampledFlow.ANSWERED) && flow.is(SampledFlow.FROM_HOME)));
    all.add(
        most(
            "contacted",
            DATAGRAMS,
            (flow, _) -> flow.is(SampledFlow.CONTACTED) && !flow.is(SampledFlow.ANSWERED)));
    all.add(
        is(
            "known",
            DATAGRAMS,
            (group, at) ->
                !isSpread(group, at) && group.share(flow -> flow.is(SampledFlow.KNOWN)) >= MOST));
    all.add(
        most(
            "inside",
            EnumSet.of(UDP, REFLECTION, ICMP, CONNECTION),
            (flow, at) -> at.atHome() && flow.is(SampledFlow.FROM_HOME)));
  }

  private static void addPorts(List<Feature> all) {
    all.add(
        most(
            "amplified",
            EnumSet.of(REFLECTION),
            (flow, at) -> flow.isLaterFragment() || at.ports().isAmplified(flow)));
    all.add(
        most(
            "same_port",
            EnumSet.of(REFLECTION),
            (flow, _) -> flow.sourcePort() > 0 && flow.sourcePort() == flow.destinationPort()));
    all.add(
        most(
            "from_busy_port",
            OF_UDP,
            (flow, at) -> at.ports().ofSource(flow).busy() && !at.ports().isAmplified(flow)));
    all.add(most("from_stream_port", OF_UDP, (flow, at) -> at.ports().ofSource(flow).stream()));
    all.add(
        most("to_busy_port", EnumSet.of(UDP), (flow, at) -> at.ports().ofDestination(flow).busy()));
    all.add(
        most(
            "to_stream_port",
            EnumSet.of(UDP),
            (flow, at) -> at.ports().ofDestination(flow).stream()));
  }

  /**
   * A scanner sends small packets to many hosts or ports: from one port, or as any client would.
   */
  private static boolean isLikeScan(FlowGroup group, Setting at) {
    return spread(group, SampledFlow::source) < 2
        && group.packetBytes() <= MOST_PROBE_BYTES
        && (isSpread(group, at)
            || (spread(group, SampledFlow::destinationPort) == 2
                && (spread(group, SampledFlow::sourcePort) < 2
                    || group.share(FlowFeatures::isLikeConnect) >= 0.85)));
  }

  private static boolean isLikeConnect(SampledFlow flow) {
    return flow.protocol() == Flow.TCP
        && flow.sourcePort() >= FIRST_CLIENT_PORT
        && flow.bytes() >= SYN_WITH_OPTIONS_BYTES;
  }

  private static boolean isSpread(FlowGroup group, Setting at) {
    return at.target().network() && spread(group, SampledFlow::targetLow) > 0;
  }

  /** A game's packets vary in size. RTP's need not, but go between even ports, by RFC 3550. */
  private static boolean isLikeCallOrGame(SampledFlow flow) {
    return flow.is(SampledFlow.PACED)
        && flow.bytes() <= MOST_VOICE_BYTES
        && flow.destinationPort() >= FIRST_USER_PORT
        && (flow.is(SampledFlow.VARIED)
            || (flow.sourcePort() % 2 == 0 && flow.destinationPort() % 2 == 0));
  }

  private static Feature is(
      String name, Set<FloodKind> kinds, BiPredicate<FlowGroup, Setting> test) {
    return new Feature(name, kinds, (group, at) -> test.test(group, at) ? 1 : 0);
  }

  private static Feature most(String name, Set<FloodKind> kinds, int mark) {
    return most(name, kinds, (flow, _) -> flow.is(mark));
  }

  private static Feature most(
      String name, Set<FloodKind> kinds, BiPredicate<SampledFlow, Setting> test) {
    return new Feature(
        name, kinds, (group, at) -> level(group.share(flow -> test.test(flow, at)), MOST));
  }

  /**
   * Returns 0, 1 or 2 for traffic that is spread over one to three values, up to twelve, or more.
   */
  private static <K extends Comparable<K>> int spread(
      FlowGroup group, Function<SampledFlow, K> value) {
    double sameValue =
        SampledFlow.shares(group.flows, value).values().stream()
            .mapToDouble(share -> share * share)
            .sum();
    return level(1 / sameValue, 3.5, 12.5);
  }

  private static int level(double value, double... steps) {
    return (int) DoubleStream.of(steps).filter(step -> value >= step).count();
  }
}
