package org.netverdict.core.state;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;

/** Holds the stores of a run that keeps nothing. Values are not copied, so they must not change. */
public final class MemoryStorage implements DurableStorage {
  private final Map<String, NavigableMap<Object, Object>> stores = new ConcurrentHashMap<>();

  @Override
  public <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> entries) {
    of(store).forEach(entries);
  }

  @Override
  public <K, V> void write(StoreSpec<K, V> store, K key, V value) {
    of(store).put(key, value);
  }

  @Override
  public <K> void delete(StoreSpec<K, ?> store, K key) {
    of(store).remove(key);
  }

  /** The spool itself shows its readers only what it has been told is committed. */
  @Override
  public void commit() {}

  @Override
  public <V> NavigableMap<Long, V> committed(StoreSpec<Long, V> store, long first, int most) {
    return new TreeMap<>(of(store).subMap(first, first + most));
  }

  @Override
  public <K, V> void commitAlone(StoreSpec<K, V> store, K key, V value) {
    write(store, key, value);
  }

  @SuppressWarnings("unchecked")
  private <K, V> NavigableMap<K, V> of(StoreSpec<K, V> store) {
    return (NavigableMap<K, V>)
        stores.computeIfAbsent(store.name(), _ -> new ConcurrentSkipListMap<>());
  }
}
