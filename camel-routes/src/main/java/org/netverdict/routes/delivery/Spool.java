package org.netverdict.routes.delivery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StoreSpec;

/**
 * A queue on disk with a place in it for each reader. The service's thread adds; an item can be
 * read, by any thread, once it is committed, and is removed when every reader is past it.
 */
final class Spool<V> {
  private static final int MOST_REMOVED_AT_ONCE = 20_000;

  static final class Bounds {
    long first;
    long end;
  }

  private final DurableStorage storage;
  private final StoreSpec<Long, V> items;
  private final StoreSpec<String, Long> places;
  private final Bounds bounds;
  private final Map<String, Long> savedPlaces = new HashMap<>();
  private final List<Reader> readers = new ArrayList<>();
  private volatile long committedEnd;

  Spool(String name, Class<V> type, DurableStorage storage, State state) {
    this.storage = storage;
    this.items = new StoreSpec<>(name + "/items", 1, Long.class, type);
    this.places = new StoreSpec<>(name + "/places", 1, String.class, Long.class);
    this.bounds = state.single(name + "/bounds", 1, Bounds.class, Bounds::new);
    this.committedEnd = bounds.end;
    storage.read(places, savedPlaces::put);
  }

  /** Returns a reader at its saved place. A new one starts at the end. */
  Reader reader(String name) {
    Long saved = savedPlaces.get(name);
    Reader reader = new Reader(name, saved == null ? bounds.end : Math.max(saved, bounds.first));
    if (saved == null) {
      storage.write(places, name, reader.place);
    }
    readers.add(reader);
    return reader;
  }

  void add(V item) {
    storage.write(items, bounds.end++, item);
  }

  long size() {
    return bounds.end - slowest();
  }

  boolean hasUncommitted() {
    return bounds.end > committedEnd;
  }

  boolean hasUsedItems() {
    return slowest() > bounds.first;
  }

  void removeUsedItems() {
    long until = Math.min(slowest(), bounds.first + MOST_REMOVED_AT_ONCE);
    while (bounds.first < until) {
      storage.delete(items, bounds.first++);
    }
  }

  void committed() {
    committedEnd = bounds.end;
  }

  private long slowest() {
    return readers.stream().mapToLong(reader -> reader.place).min().orElse(committedEnd);
  }

  /** One reader's place. One thread moves it. */
  final class Reader {
    private final String name;
    private volatile long place;

    private Reader(String name, long place) {
      this.name = name;
      this.place = place;
    }

    long place() {
      return place;
    }

    long waiting() {
      return committedEnd - place;
    }

    /** Returns items by number, from a number on. */
    NavigableMap<Long, V> peek(long from, int most) {
      return storage.committed(items, from, most);
    }

    /** Moves to an item's number, and returns when that is durable. */
    void moveTo(long number) {
      storage.commitAlone(places, name, number);
      place = number;
    }
  }
}
