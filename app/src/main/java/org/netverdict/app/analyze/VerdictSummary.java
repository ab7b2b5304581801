package org.netverdict.app.analyze;

import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;

/** Keeps the worst verdicts of a run, and counts the rest, for the summary. */
final class VerdictSummary {
  private static final int SHOWN = 15;
  private static final int SUBJECTS_SHOWN = 4;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** Verdicts that one rule gave in one second, shown as one entry. */
  private static final class Entry {
    final Verdict first;
    final Set<String> incidents = new HashSet<>();
    final List<String> subjects = new ArrayList<>();
    int count;
    @Nullable Instant ended;

    Entry(Verdict first) {
      this.first = first;
    }
  }

  private final Map<Severity, List<Entry>> worst = new TreeMap<>(Comparator.reverseOrder());
  private final Map<String, Map<String, Long>> counts = new TreeMap<>();
  private long total;

  void add(Verdict verdict) {
    total++;
    counts
        .computeIfAbsent(verdict.analysis(), _ -> new TreeMap<>())
        .merge(verdict.outcome(), 1L, Long::sum);
    if (verdict.closing()) {
      worst.values().stream()
          .flatMap(List::stream)
          .filter(entry -> entry.count == 1 && entry.incidents.contains(verdict.incident()))
          .forEach(entry -> entry.ended = verdict.time());
      return;
    }
    // An incident is shown once, at its worst.
    worst.forEach((severity, entries) -> {
      if (severity.compareTo(verdict.severity()) < 0) {
        entries.removeIf(entry -> entry.count == 1 && entry.incidents.contains(verdict.incident()));
      }
    });
    List<Entry> entries = worst.computeIfAbsent(verdict.severity(), _ -> new ArrayList<>());
    Entry entry =
        entries.stream()
            .filter(candidate -> isAlike(candidate.first, verdict))
            .findFirst()
            .orElse(null);
    if (entry == null && entries.size() < 4 * SHOWN) {
      entry = new Entry(verdict);
      entries.add(entry);
    }
    if (entry != null && ++entry.count <= SUBJECTS_SHOWN) {
      entry.subjects.add(verdict.subject().toString());
      entry.incidents.add(verdict.incident());
    }
  }

  private static boolean isAlike(Verdict one, Verdict other) {
    return one.time().getEpochSecond() == other.time().getEpochSecond()
        && one.rule().equals(other.rule());
  }

  void print(PrintWriter out) {
    out.println(total == 0 ? "No verdicts." : Words.count(total, "verdict") + ", the worst first");
    List<Entry> entries = worst.values().stream().flatMap(List::stream).toList();
    entries.stream().limit(SHOWN).forEach(entry -> print(entry, out));
    if (entries.size() > SHOWN) {
      out.println("\n  ... and others, no worse. --out FILE writes them all.");
    }
    out.println();
    List<String> lines = new ArrayList<>();
    counts.forEach((analysis, outcomes) ->
        lines.add(
            analysis
                + ": "
                + outcomes.entrySet().stream()
                    .map(entry -> Words.number((double) entry.getValue()) + " " + entry.getKey())
                    .collect(Collectors.joining(", "))));
    InputSummary.print(out, "In all", lines);
  }

  private static void print(Entry entry, PrintWriter out) {
    Verdict verdict = entry.first;
    String others =
        entry.count > SUBJECTS_SHOWN ? " and " + (entry.count - SUBJECTS_SHOWN) + " more" : "";
    out.println();
    out.println(
        Words.printable(
            String.format(
                Locale.ROOT,
                "  %-8s  %s  %s %s  %s%s",
                verdict.severity().name(),
                TIME.format(verdict.time()),
                verdict.analysis(),
                verdict.outcome(),
                String.join(", ", entry.subjects),
                others)));
    paragraph(
        verdict.message() + (entry.ended == null ? "" : " Ended " + TIME.format(entry.ended) + "."),
        out);
    paragraph(verdict.advice().isEmpty() ? "" : "-> " + verdict.advice(), out);
  }

  private static void paragraph(String text, PrintWriter out) {
    Pattern.compile("\\S.{0,86}(?= |$)|\\S+")
        .matcher(Words.printable(text))
        .results()
        .forEach(line -> out.println(" ".repeat(12) + line.group()));
  }
}
