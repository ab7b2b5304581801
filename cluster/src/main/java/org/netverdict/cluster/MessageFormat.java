package org.netverdict.cluster;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.state.Codec;

/** The mark and version that start every message, and the messages that are one stored value. */
final class MessageFormat {
  static final int HEADER_BYTES = 3;
  private static final int VERSION = 2;

  private MessageFormat() {}

  static ByteBuffer begin(int bytes) {
    return ByteBuffer.allocate(HEADER_BYTES + bytes)
        .put((byte) 'n')
        .put((byte) 'v')
        .put((byte) VERSION);
  }

  /**
   * Returns what follows the header.
   *
   * @throws IOException if the message is not netverdict's
   * @throws UserError if it is of a later release, and so must not be skipped
   */
  static ByteBuffer open(byte @Nullable [] message) throws IOException {
    if (message == null
        || message.length < HEADER_BYTES
        || message[0] != 'n'
        || message[1] != 'v'
        || message[2] > 31
        || message[2] < 1) {
      throw new IOException("it is not netverdict's");
    }
    if (message[2] > VERSION) {
      throw new UserError(
          "the cluster holds messages of version %d, and this release reads up to version %d; upgrade this member"
              .formatted(message[2], VERSION));
    }
    return ByteBuffer.wrap(message).position(HEADER_BYTES);
  }

  static byte[] of(Object value, Codec codec) {
    byte[] body = codec.encode(value);
    return begin(body.length).put(body).array();
  }

  static <T> T read(byte @Nullable [] message, Class<T> type, Codec codec) throws IOException {
    ByteBuffer body = open(message);
    byte[] value = new byte[body.remaining()];
    body.get(value);
    return codec.decode(value, type);
  }
}
