package org.netverdict.app.report;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;

/** Gathers verdicts and chart points, and writes them as one HTML page that needs no network. */
public final class Report {
  /** Beyond this many, the least severe verdicts are left out, and the page says so. */
  static final int MAX_VERDICTS = 100_000;

  private static final Comparator<Entry> FIRST_TO_GO =
      Comparator.comparingInt(Entry::rank).thenComparingLong(entry -> -entry.number());

  private final String title;
  private final PriorityQueue<Entry> entries = new PriorityQueue<>(FIRST_TO_GO);
  private final Curves curves = new Curves();
  private long added;
  private long leftOut;

  public Report(String title) {
    this.title = title;
  }

  public void add(Verdict verdict) {
    keep(Entry.of(added++, verdict, "", List.of()));
  }

  /** Adds a verdict that a change of rules "added", "removed" or "changed". */
  public void addChange(Verdict verdict, String kind, List<String> differences) {
    keep(Entry.of(added++, verdict, kind, differences));
  }

  /**
   * Takes what pictures need from some of one step's verdicts, without listing them: the healthy
   * terminals of a scan in which others were not.
   */
  public void addBackground(List<Verdict> unlisted, List<Verdict> listed) {
    Set<String> scans = listed.stream().map(Entry::scanOf).collect(Collectors.toSet());
    for (Verdict verdict : unlisted) {
      String scan = Entry.scanOf(verdict);
      if (!scan.isEmpty() && scans.contains(scan)) {
        keep(Entry.of(added++, verdict, Entry.BACKGROUND, List.of()));
      }
    }
  }

  public void chart(SeriesPoint point) {
    curves.add(point);
  }

  private void keep(Entry entry) {
    curves.want(entry.subject());
    entries.add(entry);
    if (entries.size() > MAX_VERDICTS && !entries.remove().isBackground()) {
      leftOut++;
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
    List<Entry> ordered = entries.stream().sorted(Comparator.comparingLong(Entry::number)).toList();
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      Page page = new Page(out);
      Document summary = new Document();
      summary.put("title", title);
      summary.put("leftOut", leftOut);
      summary.put("blockSize", Page.BLOCK_SIZE);
      summary.put("rows", ordered.stream().map(Entry::row).toList());
      page.data("summary", summary);
      page.blocks("details", ordered.stream().map(Entry::detail).toList());
      page.blocks("curves", List.of(curves.document().toBytes()));
      page.finish();
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }
}
