package org.netverdict.connectors.unified2;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Source;

/** Walks unified2 records by their lengths. After damage it looks for the next event. */
final class Unified2Decoder implements Decoder {
  private static final int LONGEST_RECORD = 1 << 20;
  private static final int HIGHEST_TYPE = 255;

  static final class Progress {
    boolean searching;
  }

  private final Source source;
  private final EventRecord record;
  private final Progress progress;

  Unified2Decoder(Source source) {
    this.source = source;
    this.record = new EventRecord(source);
    this.progress = Remembered.of(source, "unified2", Progress.class, Progress::new);
  }

  static boolean isHeader(ByteBuffer bytes, int at) {
    int type = bytes.getInt(at);
    int length = bytes.getInt(at + 4);
    return type > 0 && type <= HIGHEST_TYPE && length > 0 && length <= LONGEST_RECORD;
  }

  @Override
  public void decode(ByteBuffer buffer, Chunk chunk, Consumer<Event> events) {
    ByteBuffer bytes = buffer.slice();
    progress.searching &= chunk.offset() > 0;
    int at = 0;
    while (at + (progress.searching ? EventRecord.SHORTEST : EventRecord.HEADER) <= bytes.limit()) {
      if (progress.searching ? !EventRecord.startsAt(bytes, at) : !isHeader(bytes, at)) {
        lose(bytes, at, chunk, "no unified2 record starts here; reading goes on at the next event");
        at++;
        continue;
      }
      progress.searching = false;
      int length = EventRecord.HEADER + bytes.getInt(at + 4);
      if (at + length <= bytes.limit()) {
        take(bytes.slice(at, length), chunk.offset() + at, events);
        at += length;
      } else if (chunk.complete()) {
        lose(bytes, at++, chunk, "the record is cut short");
      } else {
        break;
      }
    }
    if (chunk.complete() && at < bytes.limit()) {
      lose(bytes, at, chunk, "the record is cut short");
      at = bytes.limit();
    }
    buffer.position(buffer.position() + at);
  }

  private void take(ByteBuffer bytes, long offset, Consumer<Event> events) {
    if (!EventRecord.isEvent(bytes.getInt(0))) {
      source.reading().skip("packet or extra-data record", 1);
      return;
    }
    try {
      events.accept(record.read(bytes));
    } catch (BadRecord e) {
      source.rejectAt(offset, e.reason(), copy(bytes, 0, bytes.limit()));
    }
  }

  private void lose(ByteBuffer bytes, int at, Chunk chunk, String reason) {
    if (!progress.searching) {
      progress.searching = true;
      source.rejectAt(
          chunk.offset() + at,
          reason,
          copy(bytes, at, Math.min(bytes.limit() - at, EventRecord.HEADER)));
    }
  }

  private static byte[] copy(ByteBuffer bytes, int at, int length) {
    byte[] content = new byte[length];
    bytes.get(at, content);
    return content;
  }
}
