package org.netverdict.core.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.EventReader;

class FiniteMergeTest {
  private static final Instant NOW = Instant.ofEpochSecond(1_000_000);

  private static Event alert(long second, String label) {
    return new IdsAlert(
        Instant.ofEpochSecond(second),
        new Signature(1, 1, 1, "", "", 0),
        null,
        -1,
        null,
        -1,
        "",
        "",
        false,
        label);
  }

  private static EventReader input(String label, long... seconds) {
    Iterator<Long> left = Arrays.stream(seconds).iterator();
    return into -> left.hasNext() && into.add(alert(left.next(), label));
  }

  private static List<String> merged(int batchSize, EventReader... inputs) throws IOException {
    FiniteMerge merge = new FiniteMerge(batchSize, NOW);
    Stream.of(inputs).forEach(merge::add);
    List<Event> events = new ArrayList<>();
    merge.forEachBatch(events::addAll);
    return events.stream()
        .map(event -> ((IdsAlert) event).label() + event.time().getEpochSecond())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 1000})
  void eventsComeByTimeAndThenByInput(int batchSize) throws IOException {
    assertThat(merged(batchSize, input("a", 1, 5, 3), input("b"), input("c", 0, 3, 9)))
        .containsExactly("c0", "a1", "a3", "c3", "a5", "c9");
  }

  @Test
  void anInputIsNotOpenedBeforeItsStart() throws IOException {
    List<Event> events = new ArrayList<>();
    EventReader later =
        into -> {
          assertThat(events).hasSize(2);
          return !into.add(alert(5, "b"));
        };
    new FiniteMerge(100, NOW)
        .add(later, Instant.ofEpochSecond(5))
        .add(input("a", 1, 2, 9), Instant.EPOCH)
        .read(events);
    assertThat(events)
        .extracting(event -> event.time().getEpochSecond())
        .containsExactly(1L, 2L, 5L, 9L);
  }

  @Test
  void oneWildDateInALongInputHoldsNothingBack() throws IOException {
    long[] seconds = IntStream.range(0, 120_000).asLongStream().toArray();
    seconds[10] = 900_000L;
    List<String> events = merged(500, input("a", seconds), input("b", 100_000));
    assertThat(events)
        .hasSize(120_001)
        .endsWith("a119999", "a900000")
        .containsSequence("a100000", "b100000", "a100001");
  }

  @Test
  void aStampYearsInTheFutureIsJudgedAtTheTimeOfTheLastEvent() throws IOException {
    assertThat(merged(10, input("a", 1, 4_000_000_000L, 5), input("b", 4_000_000_030L)))
        .containsExactly("a1", "a5", "a5", "b35");
  }

  @Test
  void aWholeLogFromTheFutureKeepsItsTimes() throws IOException {
    assertThat(merged(10, input("a", 4_000_000_000L, 4_000_900_000L)))
        .containsExactly("a4000000000", "a4000900000");
  }
}
