package org.netverdict.core.state;

import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Stores as sorted bytes, for migrating. For one thread, inside one transaction of its owner's, in
 * which each write is seen by later reads.
 */
public interface RawStorage {
  @SuppressWarnings("ArrayRecordComponent")
  record Entry(byte[] key, byte[] value) {}

  SortedMap<String, Integer> versions() throws IOException;

  void setVersion(String store, int version) throws IOException;

  /** Returns the next entries after a key, or from the first; at the end, none. */
  List<Entry> page(String store, byte @Nullable [] after) throws IOException;

  /** Sets a key, or with no value removes it. */
  void set(String store, byte[] key, byte @Nullable [] value) throws IOException;
}
