package org.netverdict.routes.input;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;

/** Gathers short messages in one reused buffer, so that they cross threads together. */
final class MessageBuffer {
  private static final int MOST_MESSAGES = 1024;

  private final ByteBuffer bytes;
  private final int longestMessage;
  private final int[] ends = new int[MOST_MESSAGES];
  private final Address[] senders = new Address[MOST_MESSAGES];
  private int count;

  MessageBuffer(ByteBuffer bytes, int longestMessage) {
    this.bytes = bytes;
    this.longestMessage = longestMessage;
  }

  /** Returns the buffer, in which the next message is written from its position. */
  ByteBuffer bytes() {
    return bytes;
  }

  void keepMessage(Address sender) {
    ends[count] = bytes.position();
    senders[count++] = sender;
  }

  void discardMessage() {
    bytes.position(count == 0 ? 0 : ends[count - 1]);
  }

  int count() {
    return count;
  }

  boolean isFull() {
    return count == MOST_MESSAGES || bytes.remaining() < longestMessage;
  }

  /** Returns a copy of the messages, and starts afresh. */
  ReceiveQueue.Received take() {
    discardMessage();
    byte[] content = new byte[bytes.position()];
    bytes.flip().get(content).clear();
    Messages messages =
        new Messages(
            content, Arrays.copyOf(ends, count), Arrays.copyOf(senders, count), Instant.now());
    count = 0;
    return messages;
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Messages(byte[] content, int[] ends, Address[] senders, Instant received)
      implements ReceiveQueue.Received {
    @Override
    public int size() {
      return content.length + ends.length * 2 * Integer.BYTES;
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
}
