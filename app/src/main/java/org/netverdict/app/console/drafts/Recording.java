package org.netverdict.app.console.drafts;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;

/**
 * The latest events, on which drafts are tried. Each kind has its own room, so that flows push out
 * no alerts. They are kept in memory only. Thread-safe.
 */
public final class Recording {
  static final int RECORDS_OF_EACH_KIND = 100_000;

  private static final class KindQueue {
    final Deque<Event> events = new ArrayDeque<>();
    long records;
  }

  private final Map<String, KindQueue> kinds = new TreeMap<>();

  public synchronized void add(List<? extends Event> batch) {
    for (Event event : batch) {
      if (event instanceof Tick || event.size() == 0) {
        continue;
      }
      KindQueue kind = kinds.computeIfAbsent(event.kind(), _ -> new KindQueue());
      kind.events.add(event);
      kind.records += event.size();
      while (kind.records > RECORDS_OF_EACH_KIND) {
        kind.records -= kind.events.remove().size();
      }
    }
  }

  /** Returns them in the order of time. */
  List<Event> events() {
    List<Event> all = new ArrayList<>();
    synchronized (this) {
      kinds.values().forEach(kind -> all.addAll(kind.events));
    }
    all.sort(Comparator.comparing(Event::time));
    return all;
  }
}
