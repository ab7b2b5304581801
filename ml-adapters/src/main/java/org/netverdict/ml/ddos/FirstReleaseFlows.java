package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.event.Flow;
import org.netverdict.core.state.Superseded;

/**
 * What the first release folded flows into, and how that is read today. It kept no sample, so flows
 * are made up of its heaviest sources and ports.
 */
@SuppressWarnings({
  "ArrayRecordComponent",
  "UnusedVariable"
}) // The shapes are those that were stored.
final class FirstReleaseFlows {
  private static final int WAITING_WIDTH = 6;

  private FirstReleaseFlows() {}

  enum KindV1 {
    SYN,
    TCP,
    UDP,
    REFLECTION,
    ICMP,
    IP,
    CONNECTED
  }

  record TallyV1(
      KindV1 kind,
      int exporter,
      double packets,
      double bytes,
      double samples,
      double records,
      double servicePackets,
      double streamPackets,
      long firstMillis,
      long lastMillis,
      long[] sketches) {}

  record WindowV1(List<TallyV1> tallies, long touched, boolean attacked) {}

  record HeaviestV1(long[] keys, float[] weights, double total) {
    List<Address> heaviestFirst() {
      return IntStream.range(0, weights.length)
          .filter(slot -> weights[slot] > 0)
          .boxed()
          .sorted(Comparator.comparingDouble(slot -> -weights[slot]))
          .map(slot -> new Address(keys[2 * slot], keys[2 * slot + 1]))
          .toList();
    }
  }

  record PartiesV1(
      HeaviestV1 sources,
      HeaviestV1 homeSenders,
      HeaviestV1 targets,
      HeaviestV1 ports,
      HeaviestV1 sourcePorts) {}

  record MentionsV1(@Nullable PartiesV1[] parties, long[] waiting, int end, int kindsAdded) {}

  record PartialV1(
      Map<Long, WindowV1> windows,
      MentionsV1 mentions,
      float[] usual,
      boolean usualIsKnown,
      long longestFlowMillis,
      List<Integer> collectors,
      long flows,
      double packets) {}

  record FoldedV1(Instant time, int collector, FloodTarget target, PartialV1 windows)
      implements Note, Superseded<Note> {
    @Override
    public Subject subject() {
      return target.subject();
    }

    @Override
    public Note current() {
      return new CollectedWindows(time, collector, target, convert(target, windows));
    }
  }

  record SurgeV1(
      Subject subject,
      Instant time,
      KindV1 kind,
      String unit,
      FloodScorer.Score score,
      Surge.Size size,
      long start,
      long end,
      long reportingGap,
      List<Double> recent,
      double recentStep,
      PartiesV1 parties) {}

  record SenderV1(long high, long low, double share) {}

  record SendersV1(SurgeV1 surge, List<SenderV1> hosts) implements Note, Superseded<Note> {
    @Override
    public Instant time() {
      return surge.time();
    }

    @Override
    public Subject subject() {
      return surge.subject();
    }

    @Override
    public Note current() {
      FloodKind kind = FloodKind.valueOf(surge.kind().name());
      Surge whole =
          new Surge(
              surge.subject(),
              kind,
              surge.unit(),
              surge.score(),
              surge.size(),
              new Surge.Course(
                  surge.time(),
                  surge.start(),
                  surge.end(),
                  surge.reportingGap(),
                  surge.recent(),
                  surge.recentStep()),
              new Surge.Origin(true, 0, List.of(), Map.of()));
      List<Surge> parts = new ArrayList<>();
      for (SenderV1 sender : hosts) {
        Address host = new Address(sender.high(), sender.low());
        String filter =
            "%s and %s and src host %s"
                .formatted(
                    FloodFilter.destination(surge.subject()),
                    kind.protocolFilter(host.isV4()),
                    host);
        parts.add(
            whole.sentBy(host, sender.share() * surge.size().rate(), Map.of("filter", filter)));
      }
      return new HomeSenders(surge.time(), surge.subject(), parts);
    }
  }

  static PartialWindows convert(FloodTarget target, PartialV1 old) {
    PartialWindows partial = new PartialWindows();
    partial.usual = Arrays.copyOf(old.usual(), FloodKind.ALL.size());
    partial.usualIsKnown = old.usualIsKnown();
    partial.longestFlowMillis = old.longestFlowMillis();
    partial.twoWay = false;
    for (WindowV1 window : old.windows().values()) {
      for (TallyV1 tally : window.tallies()) {
        // Whether a service's traffic was answered is not known, so it is left to the next flows.
        if (tally.kind() != KindV1.CONNECTED && 2 * tally.servicePackets() <= tally.packets()) {
          add(
              tally,
              flowsOf(FloodKind.valueOf(tally.kind().name()), target, old.mentions()),
              partial);
        }
      }
    }
    return partial;
  }

  private static void add(TallyV1 tally, List<MeasuredFlow> flows, PartialWindows partial) {
    FloodKind kind =
        tally.kind() == KindV1.REFLECTION ? FloodKind.UDP : FloodKind.valueOf(tally.kind().name());
    FlowCounts.Hashes hashes = new FlowCounts.Hashes();
    for (MeasuredFlow measured : flows) {
      Flow flow = measured.flow;
      flow.samplingRate = (int) Math.max(1, Math.round(tally.packets() / tally.samples()));
      flow.packets = 1;
      flow.bytes = Math.round(tally.bytes() / tally.packets());
      measured.samples = 1;
      hashes.take(measured);
      partial.spread(
          tally.firstMillis(),
          tally.lastMillis(),
          Math.floorDiv(tally.lastMillis(), 1000),
          (window, share, from, to) ->
              window
                  .counts(kind, tally.exporter())
                  .add(
                      measured,
                      hashes,
                      SampledFlow.VARIED,
                      share * tally.packets() / flows.size(),
                      from,
                      to));
    }
  }

  private static List<MeasuredFlow> flowsOf(
      FloodKind kind, FloodTarget target, MentionsV1 mentions) {
    List<MeasuredFlow> flows = new ArrayList<>();
    long[] waiting = mentions.waiting();
    for (int at = 0; at < mentions.end(); at += WAITING_WIDTH) {
      long rest = waiting[at + 5];
      if ((byte) rest == kind.slot()) {
        flows.add(
            flow(
                kind,
                new Address(waiting[at], waiting[at + 1]),
                new Address(waiting[at + 2], waiting[at + 3]),
                (int) (rest >>> 40) - 1,
                (int) (rest >>> 16 & 0xff_ffff) - 1));
      }
    }
    PartiesV1 parties = mentions.parties()[kind.slot()];
    if (parties != null) {
      List<Address> sources = parties.sources().heaviestFirst();
      List<Address> targets = target.network() ? parties.targets().heaviestFirst() : List.of();
      for (int i = 0; i < sources.size(); i++) {
        Address to = targets.isEmpty() ? target.address() : targets.get(i % targets.size());
        flows.add(
            flow(
                kind,
                sources.get(i),
                to,
                port(parties.sourcePorts(), i),
                port(parties.ports(), i)));
      }
    }
    return flows;
  }

  private static int port(HeaviestV1 ports, int turn) {
    List<Address> keys = ports.heaviestFirst();
    return keys.isEmpty() ? -1 : (int) keys.get(turn % keys.size()).low();
  }

  private static MeasuredFlow flow(
      FloodKind kind, Address source, Address target, int sourcePort, int port) {
    MeasuredFlow measured = new MeasuredFlow();
    Flow flow = measured.flow;
    flow.source(source);
    flow.destination(target);
    flow.sourcePort = sourcePort;
    flow.destinationPort = port;
    flow.tcpFlags = kind == FloodKind.SYN ? Flow.SYN : -1;
    flow.protocol =
        switch (kind) {
          case SYN, TCP -> Flow.TCP;
          case ICMP -> target.isV4() ? Flow.ICMP : Flow.ICMPV6;
          case IP -> Flow.protocol("gre");
          default -> Flow.UDP;
        };
    return measured;
  }
}
