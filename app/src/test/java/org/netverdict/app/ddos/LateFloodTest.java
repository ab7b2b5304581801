package org.netverdict.app.ddos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.ddos.Traffic.START;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Subject;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.Tick;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;

/** Flows and counts that come late give the verdicts that they would have in order. */
class LateFloodTest {
  private static final int LENGTH = 9000;

  private static List<String> summary(List<? extends Event> events) {
    return Traffic.judge(events).stream()
        .map(verdict -> verdict.subject() + " " + verdict.outcome() + " " + verdict.severity())
        .sorted()
        .toList();
  }

  private static List<Event> arriving(List<? extends Event> events, ToLongFunction<Event> arrival) {
    return Stream.<Event>concat(
            events.stream(), Stream.of(new Tick(Instant.ofEpochSecond(START + 100_000))))
        .sorted(
            Comparator.comparingLong(
                event -> event instanceof Tick ? Long.MAX_VALUE : arrival.applyAsLong(event)))
        .toList();
  }

  private static long second(Event event) {
    return event.time().getEpochSecond();
  }

  private static boolean isOfBranch(Event event) {
    return event instanceof CountSample
        || (event instanceof FlowBatch batch && batch.exporter().equals("branch"));
  }

  private static List<Event> twoSites() {
    Traffic traffic = new Traffic(0);
    traffic
        .connections(1)
        .lasting(5)
        .during(0, LENGTH)
        .connections(1)
        .via("branch")
        .lasting(5)
        .during(0, 3000);
    // Two floods on a host that the punctual exporter shows under attack an hour later.
    traffic.syn(600).via("branch").during(100, 130).syn(600).via("branch").during(1500, 1530);
    traffic.syn(600).during(3650, 3800);
    traffic.udp(30, 400_000, 64).to("10.0.2.2", 1).via("branch").lasting(60).during(600, 900);
    traffic.syn(500).from("10.0.9.9", 1).to("203.0.113.9", 1).via("branch").during(2000, 2020);
    // Each exporter's half is under the floor.
    traffic.udp(50, 14, 100).to("10.0.3.3", 1).via("branch").during(2400, 2440);
    traffic.udp(50, 14, 100).to("10.0.3.3", 1).during(2400, 2440);
    List<Event> events = new ArrayList<>(traffic.events());
    for (int row = 0; row < 300; row++) {
      double packets = row % 120 >= 60 && row % 120 < 66 ? 40_000 : 400;
      double none = Double.NaN;
      events.add(
          new CountSample(
              Instant.ofEpochSecond(START + 10L * row),
              Duration.ofSeconds(10),
              Subject.of("10.0.8.8"),
              packets,
              none,
              none,
              none,
              none,
              none,
              none,
              none,
              ""));
    }
    return events;
  }

  @Test
  void anExporterAnHourBehindAndAFileDroppedInLater() {
    List<Event> events = twoSites();
    List<String> ordered = summary(arriving(events, LateFloodTest::second));
    assertThat(ordered).hasSize(18).contains("10.0.2.2 attack critical", "10.0.3.3 attack high");
    assertThat(summary(arriving(events, event -> second(event) + (isOfBranch(event) ? 3600 : 0))))
        .isEqualTo(ordered);
    assertThat(summary(arriving(events, event -> isOfBranch(event) ? START + 8000 : second(event))))
        .isEqualTo(ordered);
  }

  @Test
  void aStrayFutureStampCostsOnlyItsOwnRecord() {
    Traffic traffic = new Traffic(900);
    traffic.udp(50, 60, 90).ports(-1, 53).during(0, 900).syn(600).during(500, 530);
    List<FlowBatch> events = traffic.events();
    State state = State.inMemory();
    Pipeline first = Traffic.pipeline(state);
    first.accept(events.subList(0, 400));
    first.accept(List.of(events.get(400).shifted(Duration.ofDays(3650))));
    first.finish();
    Pipeline second = Traffic.pipeline(state);
    assertThat(Traffic.outcomes(second.accept(events.subList(401, events.size())).verdicts()))
        .containsExactly("attack 10.0.0.5", "ended 10.0.0.5");
  }
}
