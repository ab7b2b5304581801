package org.netverdict.training.ddos;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/** Varies real recordings: in rate, length, sampling and time-out, alone and over a background. */
final class RecordedScenarios {
  private static final int BACKGROUND_SECONDS = 90;
  private static final int MOST_RECORDS = 120_000;

  private final RandomDraws draws;
  private final @Nullable RecordedFlows background;

  /** Lays floods over the largest of the recordings that are a background, if there is one. */
  RecordedScenarios(List<RecordedFlows> recordings, long seed) {
    draws = new RandomDraws(seed);
    background =
        recordings.stream()
            .filter(RecordedFlows::isBackground)
            .max(Comparator.comparingInt(one -> one.flows().size()))
            .orElse(null);
  }

  /**
   * Returns the recording as it is, and then so many variations of it, unless it is a background.
   */
  Stream<FlowScenario> of(RecordedFlows recording, int variations) {
    return IntStream.rangeClosed(0, recording.isBackground() ? 0 : variations)
        .mapToObj(i -> {
          if (i == 0) {
            return paced(recording, 1, new ReplayedExporter(draws, 1, 1), _ -> true);
          }
          return recording.victim() != null
              ? repeated(recording)
              : paced(
                  recording,
                  draws.scale(0.7, 4),
                  new ReplayedExporter(
                      draws, draws.oneOf(1, 1, 1, 10, 100), draws.oneOf(1, 1, 5, 60)),
                  _ -> true);
        });
  }

  /** Returns each direction of the recording's busiest pair of hosts, with all that they send. */
  Stream<FlowScenario> oneWay(RecordedFlows recording) {
    Flow heaviest =
        Collections.max(recording.flows(), Comparator.comparingLong(flow -> flow.packets));
    Address end =
        Site.DEFAULT.isHome(requireNonNull(heaviest.destination()))
            ? heaviest.destination()
            : heaviest.source();
    return Stream.<Function<Flow, @Nullable Address>>of(Flow::source, Flow::destination)
        .map(side ->
            paced(
                recording,
                1,
                new ReplayedExporter(draws, 1, 1),
                flow -> Objects.equals(end, side.apply(flow))));
  }

  private FlowScenario paced(
      RecordedFlows recording, double speed, ReplayedExporter exporter, Predicate<Flow> seen) {
    long first = recording.flows().stream().mapToLong(flow -> flow.startMillis).min().orElseThrow();
    LongUnaryOperator moved =
        millis -> FlowScenario.START * 1000 + 1 + (long) ((millis - first) / speed);
    recording.flows().stream()
        .filter(seen)
        .forEach(flow ->
            exporter.add(
                flow,
                moved.applyAsLong(flow.startMillis),
                moved.applyAsLong(flow.endMillis),
                null,
                null));
    return new FlowScenario(
        List.of(), exporter.batches(), recording.victim(), recording.victim() == null, Double.NaN);
  }

  /**
   * Sends the flood's records round and round, evenly, at a rate from 1,500 to 100,000 packets/s.
   */
  private FlowScenario repeated(RecordedFlows flood) {
    Address victim = requireNonNull(flood.victim());
    boolean connections =
        flood.flows().stream()
                    .filter(flow -> flow.tcpFlags > 0 && (flow.tcpFlags & Flow.FIN) != 0)
                    .count()
                * 2
            > flood.flows().size();
    double rate = draws.scale(1500, connections ? 30_000 : 100_000);
    int sampling =
        connections ? 1 : Math.min(draws.oneOf(1, 1, 1, 10, 100, 1000), (int) (rate / 100));
    ReplayedExporter exporter = new ReplayedExporter(draws, sampling, draws.oneOf(1, 1, 1, 3));
    Address host =
        background != null && draws.chance(0.6) ? layBackground(background, exporter) : victim;
    double millis = Math.max(1000, Math.min(draws.even(2000, 6000), 1000 * MOST_RECORDS / rate));
    long start = FlowScenario.START * 1000 + 1;
    double sent = 0;
    double opened = 0;
    for (int i = 0; sent / rate * 1000 < millis; i++) {
      Flow flow = flood.flows().get(i % flood.flows().size());
      long at = start + (long) (sent / rate * 1000);
      exporter.add(flow, at, at + 1, victim, host);
      if (victim.equals(flow.destination())) {
        sent += Math.max(1, flow.packets);
        opened++;
      }
    }
    Map<Boolean, List<FlowBatch>> byEvent =
        exporter.batches().stream()
            .collect(
                Collectors.partitioningBy(
                    batch -> batch.time().getEpochSecond() >= FlowScenario.START));
    return new FlowScenario(
        requireNonNull(byEvent.get(false)),
        requireNonNull(byEvent.get(true)),
        host,
        false,
        connections ? rate * opened / sent : rate);
  }

  /**
   * Adds a stretch of the background around the flood's start, and returns one of its busy hosts.
   */
  private Address layBackground(RecordedFlows everyday, ReplayedExporter exporter) {
    List<Flow> flows = everyday.flows();
    int chosen = draws.whole(flows.size() / 4, flows.size());
    long now = flows.get(chosen).endMillis;
    long shift = FlowScenario.START * 1000 - now;
    for (Flow flow : flows) {
      if (flow.endMillis > now - BACKGROUND_SECONDS * 1000L && flow.endMillis < now + 6000) {
        exporter.add(flow, flow.startMillis + shift, flow.endMillis + shift, null, null);
      }
    }
    return requireNonNull(flows.get(chosen).destination());
  }
}
