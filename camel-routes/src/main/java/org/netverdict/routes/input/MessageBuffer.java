package org.netverdict.routes.input;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import org.netverdict.core.Address;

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
    bytes.position(messageStart());
  }

  /** Tells whether the message being written starts as text does; flow exports start with 0. */
  boolean isText() {
    return bytes.position() > messageStart() && bytes.get(messageStart()) != 0;
  }

  /** Keeps the message being written in another buffer instead. */
  void moveMessage(MessageBuffer other, Address sender) {
    other.bytes.put(bytes.slice(messageStart(), bytes.position() - messageStart()));
    other.keepMessage(sender);
    discardMessage();
  }

  private int messageStart() {
    return count == 0 ? 0 : ends[count - 1];
  }

  int count() {
    return count;
  }

  boolean isFull() {
    return count == MOST_MESSAGES || bytes.remaining() < longestMessage;
  }

  /** Returns a copy of the messages, and starts afresh. */
  MessageBatch take() {
    discardMessage();
    byte[] content = new byte[bytes.position()];
    bytes.flip().get(content).clear();
    MessageBatch batch =
        new MessageBatch(
            content, Arrays.copyOf(ends, count), Arrays.copyOf(senders, count), Instant.now());
    count = 0;
    return batch;
  }
}
