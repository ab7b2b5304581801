package org.netverdict.core.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** Keys that are to be looked at again in a certain second of event time. Saved with the state. */
public final class Agenda<K extends Comparable<K>> {
  private final Store<K, Long> dueByKey;
  private final TreeMap<Long, Set<K>> keysByDue = new TreeMap<>();
  private final int capacity;

  public Agenda(State state, String name, Class<K> keyType, int capacity) {
    this.capacity = capacity;
    this.dueByKey =
        state.store(new StoreSpec<>(name, 1, keyType, Long.class), capacity, (key, due) -> false);
    dueByKey.forEach(this::index);
  }

  /**
   * Sets the key's one appointment. When the agenda is full, a new key is refused and false
   * returned.
   */
  public boolean schedule(K key, long second) {
    Long before = dueByKey.get(key);
    if (before == null && dueByKey.size() >= capacity) {
      return false;
    }
    if (before == null || before != second) {
      cancel(key);
      dueByKey.put(key, second);
      index(key, second);
    }
    return true;
  }

  public void cancel(K key) {
    Long due = dueByKey.get(key);
    if (due != null) {
      dueByKey.remove(key);
      keysByDue.computeIfPresent(
          due, (second, keys) -> keys.remove(key) && keys.isEmpty() ? null : keys);
    }
  }

  /** Returns the earliest appointment, or {@link Long#MAX_VALUE}. */
  public long nextDue() {
    return keysByDue.isEmpty() ? Long.MAX_VALUE : keysByDue.firstKey();
  }

  /** Removes and returns, in key order, the keys that are due by this second. */
  public List<K> takeDue(long second) {
    List<K> due = new ArrayList<>();
    while (!keysByDue.isEmpty() && keysByDue.firstKey() <= second) {
      due.addAll(keysByDue.pollFirstEntry().getValue());
    }
    due.forEach(dueByKey::remove);
    Collections.sort(due);
    return due;
  }

  private void index(K key, long second) {
    keysByDue.computeIfAbsent(second, _ -> new HashSet<>()).add(key);
  }
}
