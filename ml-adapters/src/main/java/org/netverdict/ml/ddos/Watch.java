package org.netverdict.ml.ddos;

import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The open windows of a target that is watched closely, and who has lately been sending to it. */
final class Watch {
  private static final double HALF_LIFE_SECONDS = 5;

  final TreeMap<Long, Window> windows = new TreeMap<>();
  private final @Nullable Parties[] parties = new Parties[Kind.SUSPECT.size()];
  private long merged;
  long longestFlowSeconds;

  void merge(PartialWindows partial, long second) {
    partial.windows.forEach((index, part) -> {
      Window window = windows.computeIfAbsent(index, unused -> new Window());
      window.merge(part);
      window.touched = second;
    });
    double fading = Math.pow(0.5, Math.abs(second - merged) / HALF_LIFE_SECONDS);
    for (int kind = 0; kind < parties.length; kind++) {
      Parties known = parties[kind];
      Parties added = partial.mentions.counted()[kind];
      if (known == null) {
        parties[kind] = added;
      } else {
        known.fade(fading);
        if (added != null) {
          known.merge(added);
        }
      }
    }
    boolean stale = Math.abs(second - merged) > 2 * longestFlowSeconds + 60;
    longestFlowSeconds =
        Math.min(
            (long) PartialWindows.MOST_WINDOWS_OF_A_FLOW * Window.SECONDS,
            Math.max(stale ? 0 : longestFlowSeconds, partial.longestFlowMillis / 1000));
    merged = second;
  }

  Parties parties(Kind kind) {
    return Objects.requireNonNullElseGet(parties[kind.slot()], Parties::new);
  }
}
