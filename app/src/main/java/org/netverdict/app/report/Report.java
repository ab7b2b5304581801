package org.netverdict.app.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.rules.explain.VerdictDiff;

/** Gathers verdicts and chart points, and writes them as one HTML page that needs no network. */
public final class Report {
  /** Beyond this many, the least severe verdicts are left out, and the page says so. */
  static final int MAX_VERDICTS = 100_000;

  private static final int BLOCK_SIZE = 500;
  private static final int MOST_NOTES = 1_000;
  private static final Comparator<Entry> FIRST_TO_GO =
      Comparator.comparingInt(Entry::rank).thenComparingLong(entry -> -entry.number());

  private final String title;
  private final PriorityQueue<Entry> entries = new PriorityQueue<>(FIRST_TO_GO);
  private final Curves newCurves = new Curves();
  private final Curves oldCurves = new Curves();
  private final Map<String, List<String>> notes = new LinkedHashMap<>();
  private @Nullable Document comparison;
  private long added;
  private long leftOut;

  public Report(String title) {
    this.title = title;
  }

  /** Returns what the verdicts on one cell in one scan share; empty for other analyses. */
  public static String scanOf(Verdict verdict) {
    return verdict.analysis().equals("scan")
        ? verdict.time().toEpochMilli() + " " + verdict.evidence().get("cell")
        : "";
  }

  public void add(Verdict verdict) {
    newCurves.want(verdict.subject());
    keep(Entry.listed(added++, verdict));
  }

  /**
   * Takes what pictures need from some of one step's verdicts, without listing them: the healthy
   * terminals of a scan in which others were not.
   */
  public void addBackground(List<Verdict> unlisted, List<Verdict> listed) {
    Set<String> scans = listed.stream().map(Report::scanOf).collect(Collectors.toSet());
    scans.remove("");
    unlisted.stream()
        .filter(verdict -> scans.contains(scanOf(verdict)))
        .forEach(verdict -> addUnlisted(verdict, false));
  }

  public void chart(SeriesPoint point) {
    newCurves.add(point);
  }

  /** Adds to what the page says of its input, under a heading such as "Rejected". */
  public void note(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      List<String> kept = new ArrayList<>(lines.subList(0, Math.min(lines.size(), MOST_NOTES)));
      if (lines.size() > MOST_NOTES) {
        kept.add("and " + (lines.size() - MOST_NOTES) + " more");
      }
      notes.put(heading, kept);
    }
  }

  /** Throws {@link UserError} now, and not after a long run, if the file cannot be written. */
  public static void requireWritable(Path file) {
    if (file.toString().equals("-")) {
      throw new UserError("--report needs a file name, such as report.html");
    }
    try {
      Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND).close();
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }

  /** Writes the page, or throws {@link UserError}. */
  public void write(Path file) {
    Page.write(file, "report.js", data());
  }

  /** Returns all that the page shows, as {@code ReportData} in {@code types.d.ts} describes it. */
  public Document data() {
    List<Entry> ordered = entries.stream().sorted(Comparator.comparingLong(Entry::number)).toList();
    Document data = new Document();
    data.put("title", title);
    data.put("leftOut", leftOut);
    data.put("notes", notes);
    data.put("comparison", comparison);
    data.put("rows", ordered.stream().map(Entry::row).toList());
    data.put("blockSize", BLOCK_SIZE);
    data.put(
        "details",
        ordered.stream()
            .map(Entry::detail)
            .gather(Gatherers.windowFixed(BLOCK_SIZE))
            .map(Report::packed)
            .toList());
    data.put(
        "curves", packed(List.of(newCurves.document().toBytes(), oldCurves.document().toBytes())));
    return data;
  }

  Curves curves(boolean old) {
    return old ? oldCurves : newCurves;
  }

  void compare(Document what, List<VerdictDiff.Change> changes) {
    comparison = what;
    changes.forEach(change -> keep(Entry.change(added++, change)));
  }

  void addUnlisted(Verdict verdict, boolean old) {
    keep(Entry.unlisted(added++, verdict, old));
  }

  private void keep(Entry entry) {
    entries.add(entry);
    if (entries.size() > MAX_VERDICTS && entries.remove().isListed()) {
      leftOut++;
    }
  }

  private static String packed(List<byte[]> values) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream lines = new GZIPOutputStream(packed)) {
      for (byte[] value : values) {
        lines.write(value);
        lines.write('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }
}
