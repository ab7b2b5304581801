package org.netverdict.routes.input;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/** A format for this module's tests: each line is a tick at that second of the epoch. */
public final class SecondsFormat implements Format {
  static String lines(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(second -> second + "\n")
        .collect(Collectors.joining());
  }

  static List<Integer> seconds(List<Event> events) {
    return events.stream().map(event -> (int) event.time().getEpochSecond()).toList();
  }

  static InputContext context(State state, Path folder, List<String> log) {
    return new InputContext(
        "test",
        ReadOptions.NONE,
        state,
        folder,
        new InputAccount("test", log::add),
        null,
        null,
        () -> {},
        () -> {});
  }

  @Override
  public String name() {
    return "seconds";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    return 100;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of((bytes, _, events) -> {
      long second = 0;
      for (int at = bytes.position(); at < bytes.limit(); at++) {
        if (bytes.get(at) == '\n') {
          events.accept(new Tick(Instant.ofEpochSecond(second)));
          bytes.position(at + 1);
          second = 0;
        } else {
          second = 10 * second + bytes.get(at) - '0';
        }
      }
    });
  }
}
