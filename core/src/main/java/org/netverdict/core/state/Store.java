package org.netverdict.core.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A bounded map that knows what changed since it was last saved. When full, it drops entries that
 * are neither valued nor in recent use, and valued ones only once they fill nine tenths of it. The
 * order of entries does not survive a restart, so no result may depend on it.
 */
public final class Store<K, V> {
  private static final class Slot<V> {
    V value;
    boolean used;
    boolean changed;
    boolean saved;

    Slot(V value) {
      this.value = value;
    }
  }

  private final StoreSpec<K, V> spec;
  private final int capacity;
  private final BiPredicate<K, V> valued;
  private final @Nullable StateStorage storage;
  private final Map<K, Slot<V>> ordinary = new LinkedHashMap<>();
  private final Map<K, Slot<V>> sheltered = new LinkedHashMap<>();
  private final List<K> changed = new ArrayList<>();
  private final List<K> removed = new ArrayList<>();
  private boolean pinned;
  private long evictions;

  Store(
      StoreSpec<K, V> spec,
      int capacity,
      BiPredicate<K, V> valued,
      @Nullable StateStorage storage) {
    this.spec = spec;
    this.capacity = capacity;
    this.valued = valued;
    this.storage = storage;
    if (storage != null) {
      storage.read(spec, (key, value) -> insert(key, value).saved = true);
    }
  }

  /** Returns the value for reading. A change made to it may not be saved: use {@link #edit}. */
  public @Nullable V get(K key) {
    Slot<V> slot = find(key);
    if (slot == null) {
      return null;
    }
    slot.used = true;
    return slot.value;
  }

  /** Returns the value, made if missing, to be changed in place before the next save. */
  public V edit(K key, Function<K, V> blank) {
    Slot<V> slot = find(key);
    if (slot == null) {
      slot = insert(key, blank.apply(key));
    } else {
      slot.used = true;
    }
    markChanged(key, slot);
    return slot.value;
  }

  public void put(K key, V value) {
    Slot<V> slot = find(key);
    if (slot == null) {
      slot = insert(key, value);
    }
    slot.value = value;
    markChanged(key, slot);
  }

  public void remove(K key) {
    Slot<V> slot = ordinary.remove(key);
    forget(key, slot != null ? slot : sheltered.remove(key));
  }

  /** Counts something that its owner dropped from an entry for lack of room. */
  public void countEviction() {
    evictions++;
  }

  /** Visits every entry. The action must not add or remove any. */
  public void forEach(BiConsumer<K, V> action) {
    sheltered.forEach((key, slot) -> action.accept(key, slot.value));
    ordinary.forEach((key, slot) -> action.accept(key, slot.value));
  }

  public int size() {
    return ordinary.size() + sheltered.size();
  }

  long evictions() {
    return evictions;
  }

  void pin() {
    pinned = true;
  }

  void save() {
    StateStorage target = requireNonNull(storage);
    removed.forEach(key -> target.delete(spec, key));
    removed.clear();
    for (K key : changed) {
      Slot<V> slot = find(key);
      if (slot != null && slot.changed) {
        target.write(spec, key, slot.value);
        slot.changed = pinned;
        slot.saved = true;
      }
    }
    if (!pinned) {
      changed.clear();
    }
  }

  private @Nullable Slot<V> find(K key) {
    Slot<V> slot = ordinary.get(key);
    return slot != null || sheltered.isEmpty() ? slot : sheltered.get(key);
  }

  private Slot<V> insert(K key, V value) {
    while (size() >= capacity) {
      makeRoom();
    }
    Slot<V> slot = new Slot<>(value);
    ordinary.put(key, slot);
    return slot;
  }

  private void markChanged(K key, Slot<V> slot) {
    if (storage == null || slot.changed) {
      return;
    }
    slot.changed = true;
    changed.add(key);
    if (changed.size() > 2L * capacity) {
      // Keys that came and went between two saves would otherwise pile up.
      Set<K> present = new LinkedHashSet<>(changed);
      present.removeIf(candidate -> find(candidate) == null);
      changed.clear();
      changed.addAll(present);
    }
  }

  /** Moves or drops the eldest entry: the "second chance" scheme, over two queues. */
  private void makeRoom() {
    boolean fromOrdinary = ordinary.size() > capacity / 10;
    Map<K, Slot<V>> queue = fromOrdinary ? ordinary : sheltered;
    Map.Entry<K, Slot<V>> eldest = queue.entrySet().iterator().next();
    K key = eldest.getKey();
    Slot<V> slot = eldest.getValue();
    queue.remove(key);
    if (fromOrdinary && valued.test(key, slot.value)) {
      sheltered.put(key, slot);
    } else if (slot.used) {
      slot.used = false;
      queue.put(key, slot);
    } else {
      evictions++;
      forget(key, slot);
    }
  }

  private void forget(K key, @Nullable Slot<V> slot) {
    if (slot != null && slot.saved) {
      removed.add(key);
    }
  }
}
