package org.netverdict.core.format;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The account of reading one input: what was assumed, passed over and rejected. Thread-safe. */
public final class Reading {
  private static final int MOST_NOTES = 100;

  private final Consumer<Rejection> listener;
  private final Set<String> assumptions = new LinkedHashSet<>();
  private final Map<String, Long> skipped = new LinkedHashMap<>();
  private long rejected;

  public Reading(Consumer<Rejection> listener) {
    this.listener = listener;
  }

  /** Reports a loss. It makes the exit status 1. */
  public synchronized void reject(Rejection rejection) {
    rejected++;
    listener.accept(rejection);
  }

  /** Notes a guess with its remedy, such as "year 2026, from the file's date (set --year)". */
  public synchronized void assume(String assumption) {
    if (assumptions.size() < MOST_NOTES) {
      assumptions.add(assumption);
    }
  }

  /** Counts sound input that is no event, under a singular noun such as "console line". */
  public synchronized void skip(String noun, long count) {
    skipped.merge(
        skipped.size() < MOST_NOTES || skipped.containsKey(noun) ? noun : "other record",
        count,
        Long::sum);
  }

  public synchronized long rejected() {
    return rejected;
  }

  public synchronized List<String> assumptions() {
    return List.copyOf(assumptions);
  }

  public synchronized Map<String, Long> skipped() {
    return new LinkedHashMap<>(skipped);
  }
}
