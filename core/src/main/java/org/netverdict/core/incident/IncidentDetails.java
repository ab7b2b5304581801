package org.netverdict.core.incident;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Verdict;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StoreSpec;

/**
 * The verdicts, history and raw events of incidents. They stay on disk, under keys made of the
 * incident's number. One thread writes; any may read what is committed.
 */
final class IncidentDetails {
  /** Of more, the latest takes the last place. */
  static final int MOST_VERDICTS = 50;

  static final int MOST_CHANGES = 1000;
  private static final int MOST_SAMPLED_VERDICTS = 3;
  private static final int SLOTS = 1024;

  record Sample(List<RawEvent> events) {}

  private static final StoreSpec<Long, Verdict> VERDICTS =
      new StoreSpec<>("workflow/verdicts", 1, Long.class, Verdict.class);
  private static final StoreSpec<Long, Change> CHANGES =
      new StoreSpec<>("workflow/changes", 1, Long.class, Change.class);
  private static final StoreSpec<Long, Sample> SAMPLES =
      new StoreSpec<>("workflow/samples", 1, Long.class, Sample.class);

  private final DurableStorage storage;

  /** Held until the save, so that a long run writes nothing of incidents that it drops again. */
  private final Map<Long, Verdict> unsaved = new HashMap<>();

  IncidentDetails(DurableStorage storage, State state) {
    this.storage = storage;
    state.beforeSave(() -> {
      unsaved.forEach((key, verdict) -> storage.write(VERDICTS, key, verdict));
      unsaved.clear();
    });
  }

  /** Keeps the verdict that the incident has just counted. */
  void add(StoredIncident incident, Verdict verdict) {
    unsaved.put(key(incident.number, Math.min(incident.verdicts, MOST_VERDICTS) - 1), verdict);
  }

  /** Keeps the change that the incident has just counted. */
  void add(StoredIncident incident, Change change) {
    storage.write(
        CHANGES, key(incident.number, Math.min(incident.changes, MOST_CHANGES) - 1), change);
  }

  /**
   * Keeps the events behind the incident's latest verdict, in the place of the last if it is full.
   */
  void add(StoredIncident incident, List<RawEvent> events) {
    storage.write(
        SAMPLES,
        key(incident.number, Math.min(incident.verdicts, MOST_SAMPLED_VERDICTS) - 1),
        new Sample(events));
  }

  void remove(StoredIncident incident) {
    for (int slot = 0; slot < Math.min(incident.verdicts, MOST_VERDICTS); slot++) {
      long key = key(incident.number, slot);
      if (unsaved.remove(key) == null || incident.verdicts > MOST_VERDICTS) {
        storage.delete(VERDICTS, key);
        if (slot < MOST_SAMPLED_VERDICTS) {
          storage.delete(SAMPLES, key);
        }
      }
    }
    for (int slot = 0; slot < Math.min(incident.changes, MOST_CHANGES); slot++) {
      storage.delete(CHANGES, key(incident.number, slot));
    }
  }

  List<Verdict> verdicts(StoredIncident.Snapshot of) {
    return read(VERDICTS, of.number(), Math.min(of.incident().verdicts(), MOST_VERDICTS)).stream()
        .sorted(Comparator.comparing(Verdict::time))
        .toList();
  }

  List<Change> history(StoredIncident.Snapshot of) {
    return read(CHANGES, of.number(), Math.min(of.changes(), MOST_CHANGES));
  }

  List<RawEvent> samples(StoredIncident.Snapshot of) {
    return read(SAMPLES, of.number(), MOST_SAMPLED_VERDICTS).stream()
        .flatMap(sample -> sample.events().stream())
        .distinct()
        .sorted(Comparator.comparing(RawEvent::time))
        .toList();
  }

  private <V> List<V> read(StoreSpec<Long, V> store, long number, int count) {
    return count == 0
        ? List.of()
        : List.copyOf(
            storage.committed(store, key(number, 0), count).headMap(key(number + 1, 0)).values());
  }

  private static long key(long number, int slot) {
    return number * SLOTS + slot;
  }
}
