package org.netverdict.app.ddos;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Address;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.ml.ddos.DdosType;
import org.netverdict.rules.RuleCompiler;

/** Made-up flows, exported each second, beside a trickle of ordinary connections. */
final class Traffic {
  static final long START = 1_800_000_000L;
  static final int SYN = 0x02;
  static final int COMPLETED = 0x1b;
  static final RuleSet RULES =
      new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(null, Map.of());

  private final TreeMap<Long, Map<String, FlowBatch>> batches = new TreeMap<>();
  private final Random random = new Random(1);

  /** Steady traffic: so many records a second, each of so many packets. */
  final class Stream {
    private final Flow flow = new Flow();
    private final int records;
    private Address from = Address.parse("198.18.0.0");
    private Address to = Address.parse("10.0.0.5");
    private int sources = 100_000;
    private int targets = 1;
    private int sourcePort = -1;
    private int port = 80;
    private int length = 1;
    private int delay;
    private boolean twice;
    private List<String> exporters = List.of("router");

    Stream(int protocol, int flags, int records, int packets, int packetBytes) {
      this.records = records;
      flow.protocol = protocol;
      flow.tcpFlags = flags;
      flow.packets = packets;
      flow.bytes = (long) packets * packetBytes;
    }

    Stream from(String first, int count) {
      from = Address.parse(first);
      sources = count;
      return this;
    }

    Stream to(String first, int count) {
      to = Address.parse(first);
      targets = count;
      return this;
    }

    /** Sets the ports; -1 is any. */
    Stream ports(int source, int destination) {
      sourcePort = source;
      port = destination;
      return this;
    }

    Stream sampled(int rate) {
      flow.samplingRate = rate;
      return this;
    }

    Stream lasting(int seconds) {
      length = seconds;
      return this;
    }

    Stream late(int seconds) {
      delay = seconds;
      return this;
    }

    Stream with(Consumer<Flow> change) {
      change.accept(flow);
      return this;
    }

    Stream alsoAtEgress() {
      twice = true;
      return this;
    }

    Stream via(String... names) {
      exporters = List.of(names);
      return this;
    }

    Traffic during(int first, int until) {
      for (long second = START + first; second < START + until; second += length) {
        for (int i = 0; i < records; i++) {
          flow.source(
              new Address(
                  from.high(), from.low() + (sources == records ? i : random.nextInt(sources))));
          flow.destination(new Address(to.high(), to.low() + random.nextInt(targets)));
          flow.sourcePort = sourcePort < 0 ? 12_000 + random.nextInt(20_000) : sourcePort;
          flow.destinationPort = port < 0 ? 1 + random.nextInt(65_535) : port;
          flow.startMillis = second * 1000;
          flow.endMillis = (second + length) * 1000;
          Instant exported = Instant.ofEpochSecond(second + length + delay);
          for (String exporter : exporters) {
            FlowBatch batch =
                batches
                    .computeIfAbsent(exported.getEpochSecond(), unused -> new TreeMap<>())
                    .computeIfAbsent(exporter, name -> new FlowBatch(exported, name, 16));
            batch.add(flow);
            if (twice) {
              flow.egress = true;
              batch.add(flow);
              flow.egress = false;
            }
          }
        }
      }
      return Traffic.this;
    }
  }

  Traffic(int seconds) {
    connections(3).during(0, seconds);
  }

  Stream connections(int perSecond) {
    return new Stream(Flow.TCP, COMPLETED, perSecond, 12, 500).ports(-1, 443);
  }

  Stream syn(int perSecond) {
    return new Stream(Flow.TCP, SYN, perSecond, 1, 44);
  }

  Stream udp(int records, int packets, int packetBytes) {
    return new Stream(Flow.UDP, -1, records, packets, packetBytes);
  }

  Stream of(int protocol, int flags, int records, int packets, int packetBytes) {
    return new Stream(protocol, flags, records, packets, packetBytes);
  }

  List<FlowBatch> events() {
    return batches.values().stream().flatMap(byExporter -> byExporter.values().stream()).toList();
  }

  List<Verdict> verdicts() {
    return judge(events());
  }

  static Pipeline pipeline(State state) {
    return new Pipeline(Site.DEFAULT, state, RULES, Map.of(), List.of(new DdosType()));
  }

  static List<Verdict> judge(List<? extends Event> events) {
    Pipeline pipeline = pipeline(State.inMemory());
    List<Verdict> verdicts = new ArrayList<>();
    for (Results results : List.of(pipeline.accept(events), pipeline.finish())) {
      assertThat(results.faults()).isEmpty();
      verdicts.addAll(results.verdicts());
    }
    return verdicts;
  }

  static List<String> outcomes(List<Verdict> verdicts) {
    return verdicts.stream().map(verdict -> verdict.outcome() + " " + verdict.subject()).toList();
  }

  static double number(Verdict verdict, String key) {
    return ((Number) verdict.evidence().get(key)).doubleValue();
  }
}
