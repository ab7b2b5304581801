package org.netverdict.core.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.netverdict.core.event.Event;

/** Feeds a stream to a decoder. */
public final class DecodingReader implements EventReader {
  private final InputStream in;
  private final Decoder decoder;
  private final Source source;
  private ByteBuffer buffer = ByteBuffer.allocate(128 * 1024);
  private long offset;

  public DecodingReader(InputStream in, Decoder decoder, Source source) {
    this.in = in;
    this.decoder = decoder;
    this.source = source;
  }

  @Override
  public boolean read(List<Event> into) throws IOException {
    if (!buffer.hasRemaining()) {
      buffer = ByteBuffer.allocate(buffer.capacity() * 2).put(buffer.flip());
    }
    int count = in.read(buffer.array(), buffer.position(), buffer.remaining());
    boolean ended = count < 0;
    buffer.position(buffer.position() + Math.max(count, 0)).flip();
    decoder.decode(buffer, new Chunk(offset, ended, null, source.modified()), into::add);
    offset += buffer.position();
    buffer.compact();
    if (ended) {
      decoder.finish(into::add);
    }
    return !ended;
  }
}
