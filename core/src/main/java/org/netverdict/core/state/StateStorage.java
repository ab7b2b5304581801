package org.netverdict.core.state;

import java.util.function.BiConsumer;
import org.netverdict.core.UserError;

/**
 * Where stores are kept between runs. One thread calls it. Writes become durable together, when its
 * owner commits. Failures are unchecked and leave the last commit whole.
 */
public interface StateStorage {
  /** Gives every saved entry, or throws {@link UserError} if they are of an unknown version. */
  <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> entries);

  /** Copies the value, which the caller goes on changing. */
  <K, V> void write(StoreSpec<K, V> store, K key, V value);

  <K> void delete(StoreSpec<K, ?> store, K key);
}
