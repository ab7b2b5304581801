package org.netverdict.core.state;

import java.io.IOException;

/**
 * Turns what a {@link StoreSpec} allows, and events and facts, into bytes and back. Thread-safe.
 */
public interface Codec {
  byte[] encode(Object value);

  <T> T decode(byte[] bytes, Class<T> type) throws IOException;
}
