package org.netverdict.core.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A queue on disk with a place in it for each reader. The service's thread adds; an item can be
 * read, by any thread, once it is committed, and is removed when every reader is past it.
 */
public final class Spool<V> {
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

  public Spool(String name, int version, Class<V> type, DurableStorage storage, State state) {
    this.storage = storage;
    this.items = new StoreSpec<>(name + "/items", version, Long.class, type);
    this.places = new StoreSpec<>(name + "/places", 1, String.class, Long.class);
    this.bounds = state.single(name + "/bounds", 1, Bounds.class, Bounds::new);
    this.committedEnd = bounds.end;
    storage.read(places, savedPlaces::put);
  }

  /** Returns a reader at its saved place. A new one starts at the end. */
  public Backlog<V> reader(String name) {
    Long saved = savedPlaces.get(name);
    Reader reader = new Reader(name, saved == null ? bounds.end : Math.max(saved, bounds.first));
    if (saved == null) {
      storage.write(places, name, reader.place);
    }
    readers.add(reader);
    return reader;
  }

  public void add(V item) {
    storage.write(items, bounds.end++, item);
  }

  public long size() {
    return bounds.end - slowest();
  }

  public boolean hasUncommitted() {
    return bounds.end > committedEnd;
  }

  public boolean hasUsedItems() {
    return slowest() > bounds.first;
  }

  public void removeUsedItems() {
    long until = Math.min(slowest(), bounds.first + MOST_REMOVED_AT_ONCE);
    while (bounds.first < until) {
      storage.delete(items, bounds.first++);
    }
  }

  public void committed() {
    committedEnd = bounds.end;
  }

  private long slowest() {
    return readers.stream().mapToLong(reader -> reader.place).min().orElse(committedEnd);
  }

  private final class Reader implements Backlog<V> {
    private final String name;
    private volatile long place;

    private Reader(String name, long place) {
      this.name = name;
      this.place = place;
    }

    @Override
    public long place() {
      return place;
    }

    @Override
    public long waiting() {
      return committedEnd - place;
    }

    @Override
    public NavigableMap<Long, V> peek(long from, int most) {
      return from < committedEnd
          ? storage.committed(items, from, (int) Math.min(most, committedEnd - from))
          : new TreeMap<>();
    }

    @Override
    public boolean moveTo(long number) {
      storage.commitAlone(places, name, number);
      place = number;
      return true;
    }
  }
}
