package org.netverdict.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.Patch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Words;
import org.netverdict.rules.RuleFiles;

/**
 * How one file of the rules changed.
 *
 * @param lines in the unified format, without its two header lines
 */
public record FileDiff(String name, List<String> lines) {
  private static final int CONTEXT = 2;
  private static final int LONGEST_FILE = 1 << 20;
  private static final long MOST_COMPARISONS = 25_000_000;

  /** Compares two folders. Of a large file it says only that it differs. */
  public static List<FileDiff> between(RuleFiles before, RuleFiles after) {
    return between(texts(before), texts(after));
  }

  /** Compares two sets of texts by name. */
  public static List<FileDiff> between(Map<String, String> before, Map<String, String> after) {
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    return names.stream()
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .map(name -> of(name, before.get(name), after.get(name)))
        .toList();
  }

  /** Compares two texts, where null stands for no file. */
  public static FileDiff of(String name, @Nullable String before, @Nullable String after) {
    List<String> old = before == null ? List.of() : before.lines().toList();
    List<String> fresh = after == null ? List.of() : after.lines().toList();
    List<String> lines = new ArrayList<>();
    if (before == null || after == null) {
      lines.add(before == null ? "@@ a new file @@" : "@@ the file is deleted @@");
    }
    Set<String> oldLines = new HashSet<>(old);
    long edits =
        Math.abs(old.size() - fresh.size())
            + IntStream.range(0, fresh.size())
                .filter(i -> !oldLines.contains(fresh.get(i)))
                .count();
    if (edits * Math.min(old.size(), fresh.size()) > MOST_COMPARISONS) {
      // Aligning so many differences would take minutes.
      old.forEach(line -> lines.add("-" + line));
      fresh.forEach(line -> lines.add("+" + line));
    } else {
      Patch<String> patch = DiffUtils.diff(old, fresh, new MyersDiffWithLinearSpace<>());
      UnifiedDiffUtils.generateUnifiedDiff(name, name, old, patch, CONTEXT).stream()
          .skip(lines.isEmpty() ? 2 : 3)
          .forEach(lines::add);
    }
    return new FileDiff(name, lines.isEmpty() ? List.of("@@ only line ends differ @@") : lines);
  }

  private static Map<String, String> texts(RuleFiles files) {
    Map<String, String> texts = new TreeMap<>();
    files
        .rules()
        .forEach((name, bytes) ->
            texts.put(
                name,
                bytes.length > LONGEST_FILE
                    ? "("
                        + Words.count(bytes.length, "byte")
                        + " with the hash "
                        + Fingerprint.ofBytes(bytes)
                        + ")"
                    : new String(bytes, UTF_8)));
    return texts;
  }
}
