package org.netverdict.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.state.Codec;
import org.netverdict.core.state.Migration;
import org.netverdict.core.state.Migrator;
import org.netverdict.core.state.RawStorage;
import org.netverdict.core.state.StateStorage;
import org.netverdict.core.state.StoreSpec;

/** Keeps state in a Kafka Streams store, which commits and replicates it. */
final class ChangelogStorage implements StateStorage, RawStorage {
  private final KeyValueStore<byte[], byte[]> entries;
  private final Codec codec;

  private final Migrator migrator;
  private final SortedMap<String, Integer> versions = new TreeMap<>();

  /** Migrates what an earlier release left, as part of the task's first transaction. */
  static ChangelogStorage open(
      KeyValueStore<byte[], byte[]> entries, Codec codec, List<Migration> migrations) {
    ChangelogStorage storage = new ChangelogStorage(entries, codec, migrations);
    try (KeyValueIterator<byte[], byte[]> all = entries.all()) {
      all.forEachRemaining(entry -> storage.versions.put(storeOf(entry.key), (int) entry.value[0]));
      storage.migrator.migrate(storage);
    } catch (IOException e) {
      throw UserError.cannot("upgrade the cluster's state", e);
    }
    return storage;
  }

  private ChangelogStorage(
      KeyValueStore<byte[], byte[]> entries, Codec codec, List<Migration> migrations) {
    this.migrator = new Migrator(migrations, codec, "the cluster's state");
    this.entries = entries;
    this.codec = codec;
  }

  @Override
  public <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> into) {
    byte[] prefix = prefix(store.name());
    try (KeyValueIterator<byte[], byte[]> found =
        entries.prefixScan(prefix, new ByteArraySerializer())) {
      while (found.hasNext()) {
        KeyValue<byte[], byte[]> entry = found.next();
        migrator.check(store, entry.value[0]);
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
    byte[] name = joined(prefix(store.name()), codec.encode(key));
    byte[] bytes = joined(new byte[] {(byte) store.version()}, codec.encode(value));
    if (!Arrays.equals(bytes, entries.get(name))) {
      entries.put(name, bytes);
    }
  }

  @Override
  public <K> void delete(StoreSpec<K, ?> store, K key) {
    entries.delete(joined(prefix(store.name()), codec.encode(key)));
  }

  @Override
  public SortedMap<String, Integer> versions() {
    return new TreeMap<>(versions);
  }

  @Override
  public void setVersion(String store, int version) {
    versions.put(store, version);
    page(store, null).forEach(entry -> set(store, entry.key(), entry.value()));
  }

  /** The entries are in memory already, so one page holds them all. */
  @Override
  public List<Entry> page(String store, byte @Nullable [] after) {
    List<Entry> page = new ArrayList<>();
    if (after == null) {
      byte[] prefix = prefix(store);
      try (KeyValueIterator<byte[], byte[]> found =
          entries.prefixScan(prefix, new ByteArraySerializer())) {
        found.forEachRemaining(
            entry -> page.add(new Entry(after(entry.key, prefix.length), after(entry.value, 1))));
      }
    }
    return page;
  }

  @Override
  public void set(String store, byte[] key, byte @Nullable [] value) {
    byte[] version = {requireNonNull(versions.get(store)).byteValue()};
    entries.put(joined(prefix(store), key), value == null ? null : joined(version, value));
  }

  private static String storeOf(byte[] key) {
    String text = new String(key, UTF_8);
    return text.substring(0, text.indexOf('\0'));
  }

  private static byte[] prefix(String store) {
    return (store + '\0').getBytes(UTF_8);
  }

  private static byte[] joined(byte[] head, byte[] tail) {
    return ByteBuffer.allocate(head.length + tail.length).put(head).put(tail).array();
  }

  private static byte[] after(byte[] bytes, int skipped) {
    return Arrays.copyOfRange(bytes, skipped, bytes.length);
  }
}
