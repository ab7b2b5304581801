package org.netverdict.connectors.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/** The flows and rejections that some files gave, read in order as one command would. */
record Decoded(List<Flow> flows, List<String> rejections, Reading reading) {
  static Decoded of(byte[]... files) {
    return of(ReadOptions.NONE, Integer.MAX_VALUE, files);
  }

  static Decoded of(ReadOptions options, int bytesAtATime, byte[]... files) {
    List<String> rejections = new ArrayList<>();
    Reading reading = new Reading(rejection -> rejections.add(rejection.toString()));
    State state = State.inMemory();
    List<Event> events = new ArrayList<>();
    for (byte[] file : files) {
      Format format = Formats.choose(file, options).orElseThrow();
      InputStream in =
          new ByteArrayInputStream(file) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
              return super.read(buffer, offset, Math.min(length, bytesAtATime));
            }
          };
      try {
        EventReader reader =
            format.reader(
                in,
                new Source("in", Instant.ofEpochSecond(Wire.NOW), false, options, state, reading));
        for (boolean more = true; more; ) {
          more = reader.read(events);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    List<Flow> flows = new ArrayList<>();
    for (Event event : events) {
      IntStream.range(0, event.size())
          .forEach(record -> flows.add(((FlowBatch) event).read(record, new Flow())));
    }
    return new Decoded(flows, rejections, reading);
  }

  Flow only() {
    assertThat(rejections).isEmpty();
    assertThat(flows).hasSize(1);
    return flows.get(0);
  }

  List<Long> packets() {
    return flows.stream().map(flow -> flow.scaled(flow.packets)).toList();
  }
}
