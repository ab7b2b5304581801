package org.netverdict.core.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** The latest facts that the correlation rules were given, in the order of arrival. */
final class FactJournal {
  static final int CAPACITY = 20_000;

  /** The numbers of the first entry and of the next. */
  static final class Extent {
    long first;
    long end;
  }

  private final Store<Long, DecidedFact> entries;
  private final Extent extent;

  FactJournal(State state) {
    entries =
        state.store(
            new StoreSpec<>("facts", 1, Long.class, DecidedFact.class),
            Integer.MAX_VALUE,
            (_, _) -> true);
    extent = state.single("facts-extent", 1, Extent.class, Extent::new);
  }

  void add(DecidedFact entry) {
    entries.put(extent.end++, entry);
  }

  /** Drops the oldest entries beyond the capacity, and those before a second. */
  void trim(long oldest) {
    while (extent.first < extent.end
        && (extent.end - extent.first > CAPACITY
            || requireNonNull(entries.get(extent.first)).second() < oldest)) {
      entries.remove(extent.first++);
    }
  }

  Stream<DecidedFact> stream() {
    return LongStream.range(extent.first, extent.end)
        .mapToObj(number -> requireNonNull(entries.get(number)));
  }
}
