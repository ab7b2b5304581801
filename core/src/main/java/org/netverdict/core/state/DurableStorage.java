package org.netverdict.core.state;

import java.util.NavigableMap;

/**
 * Storage that its owner commits, and that can hold a queue too long for memory. One thread writes
 * and commits; any thread may call {@link #committed}.
 */
public interface DurableStorage extends StateStorage {
  /**
   * Makes every write since the last commit durable, or none of them.
   *
   * @throws UserError if the disk refuses; the writes are kept, and the call can be repeated
   */
  void commit();

  /** Returns committed entries in key order, from a key that is not negative on. */
  <V> NavigableMap<Long, V> committed(StoreSpec<Long, V> store, long first, int most);

  /** Commits one entry by itself, leaving other writes as they are. Any thread may call it. */
  <K, V> void commitAlone(StoreSpec<K, V> store, K key, V value);
}
