package org.netverdict.connectors.flowexport;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.DecodingReader;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** What nfdump prints with -o csv, csv-fast, json or ndjson. Its own binary file is refused. */
public final class NfdumpFormat implements Format {
  private static final int START = 64;

  static final class Choice {
    boolean json;
  }

  private final NfdumpCsv csv = new NfdumpCsv();

  @Override
  public String name() {
    return "nfdump";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    String text = Bytes.marks(head);
    if (isBinary(text)) {
      return 95;
    }
    if (isJson(text)) {
      return text.contains("\"in_packets\"") && text.contains("_addr\"") ? 88 : 0;
    }
    return text.startsWith("No matching flows") ? 88 : csv.recognise(head, options);
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    Decoder json = new NfdumpJson(source);
    Decoder table = csv.decoder(source).orElseThrow();
    Choice choice = Remembered.of(source, "nfdump", Choice.class, Choice::new);
    return Optional.of(
        new Decoder() {
          @Override
          public void decode(ByteBuffer bytes, Chunk chunk, Consumer<Event> events) {
            if (chunk.offset() == 0) {
              choice.json = isJson(start(bytes, source));
            }
            (choice.json ? json : table).decode(bytes, chunk, events);
          }

          @Override
          public void finish(Consumer<Event> events) {
            table.finish(events);
          }
        });
  }

  @Override
  public EventReader reader(InputStream in, Source source) throws IOException {
    InputStream content = new BufferedInputStream(in);
    content.mark(HEAD_BYTES);
    String start = start(ByteBuffer.wrap(content.readNBytes(START)), source);
    content.reset();
    if (start.startsWith("No matching flows")) {
      return events -> false;
    }
    return isJson(start)
        ? new DecodingReader(content, new NfdumpJson(source), source)
        : csv.reader(content, source);
  }

  private static String start(ByteBuffer bytes, Source source) {
    byte[] first = new byte[Math.min(bytes.remaining(), START)];
    bytes.get(bytes.position(), first);
    String text = Bytes.marks(first);
    if (isBinary(text)) {
      throw new UserError(
          source.name()
              + ": this is nfdump's own binary file; export it with: TZ=UTC nfdump -r FILE -o csv");
    }
    return text;
  }

  private static boolean isBinary(String head) {
    return head.matches("(?s)(?:\\x0c\\xa5[\\x01\\x02]\\x00|\\xa5\\x0c\\x00[\\x01\\x02]).*");
  }

  private static boolean isJson(String head) {
    return head.matches("(?s)(?:\\xef\\xbb\\xbf)?\\s*[\\[{].*");
  }
}
