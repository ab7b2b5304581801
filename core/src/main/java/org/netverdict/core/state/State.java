package org.netverdict.core.state;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that is remembered between events, as named stores. For one thread at a time. */
public final class State {
  private final @Nullable StateStorage storage;
  private final String prefix;
  private final Map<String, Store<?, ?>> stores;
  private final List<Consumer<Boolean>> beforeSave;

  private State(
      @Nullable StateStorage storage,
      String prefix,
      Map<String, Store<?, ?>> stores,
      List<Consumer<Boolean>> beforeSave) {
    this.storage = storage;
    this.prefix = prefix;
    this.stores = stores;
    this.beforeSave = beforeSave;
  }

  /** Returns a blank state that keeps nothing. */
  public static State inMemory() {
    return new State(null, "", new LinkedHashMap<>(), new ArrayList<>());
  }

  /** Returns a state whose stores start from what the storage holds. */
  public static State on(StateStorage storage) {
    return new State(storage, "", new LinkedHashMap<>(), new ArrayList<>());
  }

  /** Returns a view whose store names cannot meet those of other scopes. It is saved with this. */
  public State scope(String name) {
    return new State(storage, prefix + name + "/", stores, beforeSave);
  }

  /**
   * Opens a store, or returns it if it is open.
   *
   * @param valued says which entries are evicted last, such as home hosts with a history
   */
  @SuppressWarnings("unchecked")
  public <K, V> Store<K, V> store(StoreSpec<K, V> spec, int capacity, BiPredicate<K, V> valued) {
    StoreSpec<K, V> scoped =
        new StoreSpec<>(prefix + spec.name(), spec.version(), spec.keyType(), spec.valueType());
    return (Store<K, V>)
        stores.computeIfAbsent(
            scoped.name(), name -> new Store<>(scoped, capacity, valued, storage));
  }

  /** Returns one small mutable object that is written at every save. */
  public <V> V single(String name, int version, Class<V> type, Supplier<V> blank) {
    Store<String, V> store =
        store(new StoreSpec<>(name, version, String.class, type), 1, (key, value) -> true);
    store.pin();
    return store.edit("", key -> blank.get());
  }

  /** Registers a task that moves working data into stores. It must not change any later result. */
  public void beforeSave(Runnable task) {
    beforeSave.add(_ -> task.run());
  }

  /**
   * As {@link #beforeSave(Runnable)}, for a task that is told whether the save must be complete.
   */
  public void beforeSave(Consumer<Boolean> task) {
    beforeSave.add(task);
  }

  /** Writes what has changed to the storage. Safe between any two events. */
  public void save() {
    save(true);
  }

  /** As {@link #save}, but a table too large to write often may leave some changes for later. */
  public void checkpoint() {
    save(false);
  }

  private void save(boolean complete) {
    if (storage != null) {
      beforeSave.forEach(task -> task.accept(complete));
      stores.values().forEach(Store::save);
    }
  }

  /**
   * Returns, by store, how many entries were dropped for lack of room since this state was opened.
   */
  public Map<String, Long> evictions() {
    Map<String, Long> evictions = new TreeMap<>();
    stores.forEach((name, store) -> evictions.put(name, store.evictions()));
    evictions.values().removeIf(count -> count == 0);
    return evictions;
  }
}
