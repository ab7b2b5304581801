package org.netverdict.routes.input;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;

/**
 * Short messages that came together, and cross threads together.
 *
 * @param ends where in the content each message ends, and the next starts
 */
@SuppressWarnings("ArrayRecordComponent")
record MessageBatch(byte[] content, int[] ends, Address[] senders, Instant received)
    implements ReceiveQueue.Received {
  private static final int BYTES_A_MESSAGE = Integer.BYTES + 2 * Long.BYTES;

  static MessageBatch from(ByteBuffer bytes) {
    Instant received = Instant.ofEpochSecond(bytes.getLong(), bytes.getInt());
    int[] ends = new int[bytes.getInt()];
    Address[] senders = new Address[ends.length];
    for (int i = 0; i < ends.length; i++) {
      ends[i] = bytes.getInt();
      senders[i] = new Address(bytes.getLong(), bytes.getLong());
    }
    byte[] content = new byte[bytes.remaining()];
    bytes.get(content);
    return new MessageBatch(content, ends, senders, received);
  }

  /** Writes the {@link #size} bytes that {@link #from} reads. */
  void writeTo(ByteBuffer bytes) {
    bytes.putLong(received.getEpochSecond()).putInt(received.getNano()).putInt(ends.length);
    for (int i = 0; i < ends.length; i++) {
      bytes.putInt(ends[i]).putLong(senders[i].high()).putLong(senders[i].low());
    }
    bytes.put(content);
  }

  int count() {
    return ends.length;
  }

  @Override
  public int size() {
    return 2 * Long.BYTES + ends.length * BYTES_A_MESSAGE + content.length;
  }

  @Override
  public void decode(MessageDecoder decoder, List<Event> into) {
    int start = 0;
    for (int i = 0; i < ends.length; start = ends[i++]) {
      decoder.decode(
          ByteBuffer.wrap(content, start, ends[i] - start),
          new Chunk(0, true, senders[i], received),
          into);
    }
  }
}
