package org.netverdict.ml.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.core.state.State;

/** The traffic analysis alone, under rules that look at every fact and decide nothing. */
final class Metered implements RuleSet {
  static final long START = Instant.parse("2027-01-02T10:00:00Z").toEpochMilli();
  static final int WHOLE = Flow.SYN | Flow.ACK | Flow.PSH | Flow.FIN;

  final State state = State.inMemory();
  private final List<Fact> facts = new ArrayList<>();
  private final double floor;
  private final Pipeline pipeline;

  /** No fact is made whose counts are all under the floor. */
  Metered(double floor) {
    this.floor = floor;
    pipeline = new Pipeline(Site.DEFAULT, state, this, Map.of(), List.of(new TrafficType()));
  }

  /** Makes one direction of a TCP connection between two "address:port"s. */
  static Flow flow(double second, String from, String to, int flags, long packets, long bytes) {
    Flow flow = new Flow();
    flow.source(Address.parse(from.split(":")[0]));
    flow.sourcePort = Integer.parseInt(from.split(":")[1]);
    flow.destination(Address.parse(to.split(":")[0]));
    flow.destinationPort = Integer.parseInt(to.split(":")[1]);
    flow.protocol = Flow.TCP;
    flow.tcpFlags = flags;
    flow.packets = packets;
    flow.bytes = bytes;
    flow.startMillis = flow.endMillis = START + Math.round(second * 1000);
    return flow;
  }

  static Metered of(List<Flow> flows) {
    Metered metered = new Metered(0);
    flows.forEach(metered::add);
    return metered.finish();
  }

  void add(Flow flow) {
    FlowBatch batch = new FlowBatch(Instant.ofEpochMilli(flow.endMillis), "router", 1);
    batch.add(flow);
    add(batch);
  }

  void add(FlowBatch batch) {
    assertThat(pipeline.accept(List.of(batch)).faults()).isEmpty();
  }

  Metered finish() {
    assertThat(pipeline.finish().faults()).isEmpty();
    return this;
  }

  /** Returns the latest fact of each subject and key. */
  <F extends Fact> List<F> latest(Class<F> type) {
    Map<String, F> latest = new TreeMap<>();
    all(type).forEach(fact -> latest.put(fact.subject() + " " + fact.key(), fact));
    return List.copyOf(latest.values());
  }

  <F extends Fact> List<F> all(Class<F> type) {
    return facts.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Override
  public List<Decision> fire(Phase phase, List<Fact> given, Step step) {
    if (phase == Phase.DECIDE) {
      facts.addAll(given);
    }
    return List.of();
  }

  @Override
  public double[] floors(Class<? extends Fact> type, List<String> endings) {
    return endings.stream()
        .mapToDouble(name -> name.startsWith("bytes") ? Double.POSITIVE_INFINITY : floor)
        .toArray();
  }

  @Override
  public boolean uses(Phase phase, Class<?> factType) {
    return phase == Phase.DECIDE;
  }

  @Override
  public String version() {
    return "";
  }

  @Override
  public Thresholds thresholds() {
    throw new UnsupportedOperationException("measuring needs no threshold");
  }

  @Override
  public void prepare(List<?> items, Step step) {}

  @Override
  public Optional<String> exception(Decision decision) {
    return Optional.empty();
  }
}
