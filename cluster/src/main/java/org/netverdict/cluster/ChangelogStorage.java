package org.netverdict.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.netverdict.core.UserError;
import org.netverdict.core.state.Codec;
import org.netverdict.core.state.StateStorage;
import org.netverdict.core.state.StoreSpec;

/** Keeps state in a Kafka Streams store, which commits and replicates it. */
final class ChangelogStorage implements StateStorage {
  private final KeyValueStore<byte[], byte[]> entries;
  private final Codec codec;

  ChangelogStorage(KeyValueStore<byte[], byte[]> entries, Codec codec) {
    this.entries = entries;
    this.codec = codec;
  }

  @Override
  public <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> into) {
    byte[] prefix = prefix(store);
    try (KeyValueIterator<byte[], byte[]> found =
        entries.prefixScan(prefix, new ByteArraySerializer())) {
      while (found.hasNext()) {
        KeyValue<byte[], byte[]> entry = found.next();
        if (entry.value[0] != store.version()) {
          throw new UserError(
              "the cluster's state holds version %d of \"%s\", and this release reads version %d; run the release that wrote it"
                  .formatted(entry.value[0], store.name(), store.version()));
        }
        into.accept(
            codec.decode(after(entry.key, prefix.length), store.keyType()),
            codec.decode(after(entry.value, 1), store.valueType()));
      }
    } catch (IOException e) {
      throw UserError.cannot("read \"" + store.name() + "\" in the cluster's state", e);
    }
  }

  @Override
  public <K, V> void write(StoreSpec<K, V> store, K key, V value) {
    byte[] name = joined(prefix(store), codec.encode(key));
    byte[] bytes = joined(new byte[] {(byte) store.version()}, codec.encode(value));
    if (!Arrays.equals(bytes, entries.get(name))) {
      entries.put(name, bytes);
    }
  }

  @Override
  public <K> void delete(StoreSpec<K, ?> store, K key) {
    entries.delete(joined(prefix(store), codec.encode(key)));
  }

  private static byte[] prefix(StoreSpec<?, ?> store) {
    return (store.name() + '\0').getBytes(UTF_8);
  }

  private static byte[] joined(byte[] head, byte[] tail) {
    return ByteBuffer.allocate(head.length + tail.length).put(head).put(tail).array();
  }

  private static byte[] after(byte[] bytes, int skipped) {
    return Arrays.copyOfRange(bytes, skipped, bytes.length);
  }
}
