package org.netverdict.core.state;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One store, as a {@link Migration} reads and changes it. */
public final class StoreEditor {
  private interface Visitor {
    void visit(RawStorage.Entry entry) throws IOException;
  }

  private final RawStorage storage;
  private final Codec codec;
  private final String name;

  StoreEditor(RawStorage storage, Codec codec, String name) {
    this.storage = storage;
    this.codec = codec;
    this.name = name;
  }

  /** Returns all entries at once. */
  public <K, V> Map<K, V> read(Class<K> keyType, Class<V> valueType) throws IOException {
    Map<K, V> entries = new LinkedHashMap<>();
    forEach(entry ->
        entries.put(codec.decode(entry.key(), keyType), codec.decode(entry.value(), valueType)));
    return entries;
  }

  /** Replaces each value under its key, a few at a time. An entry that gives null is removed. */
  public <V> void rewrite(Class<V> oldType, Function<V, @Nullable Object> change)
      throws IOException {
    forEach(entry -> {
      Object value = change.apply(codec.decode(entry.value(), oldType));
      storage.set(name, entry.key(), value == null ? null : codec.encode(value));
    });
  }

  public void put(Object key, Object value) throws IOException {
    storage.set(name, codec.encode(key), codec.encode(value));
  }

  public void clear() throws IOException {
    forEach(entry -> storage.set(name, entry.key(), null));
  }

  /** Returns another store of the same scope. One that does not exist gets the given version. */
  public StoreEditor sibling(String ownName, int version) throws IOException {
    String whole = name.substring(0, name.lastIndexOf('/') + 1) + ownName;
    if (!storage.versions().containsKey(whole)) {
      storage.setVersion(whole, version);
    }
    return new StoreEditor(storage, codec, whole);
  }

  private void forEach(Visitor visitor) throws IOException {
    List<RawStorage.Entry> page = storage.page(name, null);
    while (!page.isEmpty()) {
      for (RawStorage.Entry entry : page) {
        visitor.visit(entry);
      }
      page = storage.page(name, page.getLast().key());
    }
  }
}
