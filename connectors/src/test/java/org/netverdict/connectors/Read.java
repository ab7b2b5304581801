package org.netverdict.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.netverdict.core.config.Node;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/** What came of reading one input, in whichever format was recognised. */
public record Read(String format, List<Event> events, List<String> rejections, Reading reading) {
  /** When every file in these tests was last written. */
  public static final Instant MODIFIED = Instant.parse("2024-10-01T12:00:00Z");

  /** Reads text. Options are written as "year=2021" or "columns.host=dst". */
  public static Read of(String text, String... options) {
    return of(text.getBytes(UTF_8), options);
  }

  public static Read of(byte[] content, String... options) {
    return of(content, options(options), MODIFIED, Integer.MAX_VALUE);
  }

  public static Read of(Path file, String... options) throws IOException {
    try (InputStream in =
        file.toString().endsWith(".gz")
            ? new GZIPInputStream(Files.newInputStream(file))
            : Files.newInputStream(file)) {
      return of(in.readAllBytes(), options);
    }
  }

  public static Read of(byte[] content, ReadOptions options, Instant modified, int bytesAtATime) {
    Format format =
        Formats.choose(Arrays.copyOf(content, Math.min(content.length, Format.HEAD_BYTES)), options)
            .orElseThrow();
    Read read = blank(format);
    InputStream in =
        new ByteArrayInputStream(content) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            return super.read(buffer, offset, Math.min(length, bytesAtATime));
          }
        };
    try {
      EventReader reader =
          format.reader(
              in, new Source("in", modified, false, options, State.inMemory(), read.reading));
      for (boolean more = true; more; ) {
        more = reader.read(read.events);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return read;
  }

  /** Feeds a live decoder one whole message after another. */
  public static Read live(String name, Instant now, String... messages) {
    Format format = Formats.named(name);
    Read read = blank(format);
    Decoder decoder =
        format
            .decoder(new Source("in", now, true, ReadOptions.NONE, State.inMemory(), read.reading))
            .orElseThrow();
    for (String message : messages) {
      decoder.decode(
          ByteBuffer.wrap(message.getBytes(UTF_8)),
          new Chunk(0, true, null, now),
          read.events::add);
    }
    return read;
  }

  public static Read blank(Format format) {
    List<String> rejections = new ArrayList<>();
    return new Read(
        format.name(),
        new ArrayList<>(),
        rejections,
        new Reading(rejection -> rejections.add(rejection.toString())));
  }

  public static ReadOptions options(String... options) {
    Map<String, Node> settings = new HashMap<>();
    Map<String, Node> columns = new HashMap<>();
    for (String option : options) {
      String[] parts = option.split("=", 2);
      (option.startsWith("columns.") ? columns : settings)
          .put(parts[0].replace("columns.", ""), new Node.Text("", parts[1]));
    }
    settings.put("columns", new Node.Entries("", columns));
    return ReadOptions.of(new Node.Entries("", settings), Path.of(""));
  }

  /** Returns this, having checked that nothing was rejected. */
  public Read clean() {
    assertThat(rejections).isEmpty();
    return this;
  }

  public <E> List<E> all(Class<E> type) {
    return events.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** Returns the one event of an input that was read cleanly. */
  public <E> E only(Class<E> type) {
    assertThat(clean().events).hasSize(1);
    return type.cast(events.get(0));
  }

  public List<Flow> flows() {
    return all(FlowBatch.class).stream()
        .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(i -> batch.read(i, new Flow())))
        .toList();
  }

  public List<String> times() {
    return events.stream().map(event -> event.time().toString()).toList();
  }

  public String assumptions() {
    return String.join("\n", reading.assumptions());
  }

  /** Returns every record's time and fields as text, so that two readings can be compared. */
  public List<String> described() {
    List<String> records = new ArrayList<>();
    for (Event event : events) {
      for (int record = 0; record < event.size(); record++) {
        Map<String, Object> fields = new TreeMap<>();
        event.describe(record, fields::put);
        records.add(event.time() + " " + fields);
      }
    }
    return records;
  }

  /** Spells an alert's rule, transport and ends, as in "1:2:3 tcp 10.0.0.1 80 10.0.0.2 -1". */
  public static String brief(IdsAlert alert) {
    Signature rule = alert.signature();
    return "%d:%d:%d %s %s %d %s %d"
        .formatted(
            rule.gid(),
            rule.sid(),
            rule.revision(),
            alert.transport(),
            alert.source(),
            alert.sourcePort(),
            alert.destination(),
            alert.destinationPort());
  }
}
