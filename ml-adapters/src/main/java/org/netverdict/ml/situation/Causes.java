package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.HostSituation;

/** The strongest few signatures behind one host's state. */
final class Causes {
  private static final int CAPACITY = 6;
  private static final Comparator<Entry> STRONGEST_FIRST =
      Comparator.<Entry, Stage>comparing(entry -> entry.symbol.ceiling)
          .thenComparingLong(entry -> entry.minute)
          .thenComparingDouble(entry -> entry.cause().weight())
          .thenComparing(entry -> entry.symbol)
          .reversed();

  /** A signature's strongest alert in the last minute that it was seen, and how many there were. */
  static final class Entry {
    Symbol symbol = Symbol.NOTHING;
    HostSituation.@Nullable Cause strongest;
    int signatureHash;
    long minute;
    long count;

    HostSituation.Cause cause() {
      return requireNonNull(strongest);
    }

    boolean yieldsTo(Meaning meaning, long newMinute) {
      int order = meaning.symbol().ceiling.compareTo(symbol.ceiling);
      return order > 0
          || (order == 0 && (newMinute > minute || meaning.weight() > cause().weight()));
    }
  }

  private List<Entry> entries = new ArrayList<>();

  void add(End end, Meaning meaning) {
    Signature signature = end.alert().signature();
    Entry entry = null;
    Entry weakest = null;
    for (Entry other : entries) {
      if (other.signatureHash == end.type().hash() && other.cause().signature().equals(signature)) {
        entry = other;
        break;
      }
      if (weakest == null || isWeaker(other, weakest)) {
        weakest = other;
      }
    }
    if (entry == null && entries.size() < CAPACITY) {
      entry = new Entry();
      entries.add(entry);
    } else if (entry == null) {
      if (!requireNonNull(weakest).yieldsTo(meaning, end.minute())) {
        return;
      }
      entry = weakest;
      entry.count = 0;
    }
    if (entry.count++ == 0 || entry.yieldsTo(meaning, end.minute())) {
      String tactic = meaning.tactic().isEmpty() ? end.type().tactic() : meaning.tactic();
      entry.symbol = meaning.symbol();
      entry.minute = end.minute();
      entry.signatureHash = end.type().hash();
      entry.strongest =
          new HostSituation.Cause(
              signature,
              end.peer(),
              end.servicePort(),
              0,
              end.alert().time(),
              "",
              tactic,
              meaning.weight(),
              meaning.reasons());
    }
  }

  private static boolean isWeaker(Entry one, Entry other) {
    int order = one.symbol.ceiling.compareTo(other.symbol.ceiling);
    return order < 0 || (order == 0 && one.minute < other.minute);
  }

  /** Forgets what no longer explains the host's state. */
  void forgetAbove(Stage stage) {
    entries.removeIf(entry -> !stage.reaches(entry.symbol.ceiling));
  }

  /** Lists them so that the first explains a change of state in this minute, if there is one. */
  List<HostSituation.Cause> strongestFirst(long minute) {
    return entries.stream()
        .sorted(
            Comparator.<Entry, Boolean>comparing(entry -> entry.minute < minute)
                .thenComparing(STRONGEST_FIRST))
        .map(Causes::counted)
        .toList();
  }

  private static HostSituation.Cause counted(Entry entry) {
    HostSituation.Cause cause = entry.cause();
    return new HostSituation.Cause(
        cause.signature(),
        cause.peer(),
        cause.port(),
        entry.count,
        cause.time(),
        entry.symbol.toString(),
        cause.tactic(),
        cause.weight(),
        cause.reasons());
  }
}
