package org.netverdict.app.analyze;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.netverdict.app.Exit;
import org.netverdict.connectors.input.FileInput;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.format.Reading;

/** Says, after reading, what was read, assumed, passed over and rejected. */
public record InputSummary(FileInputs inputs) {
  private static final int MOST_LINES = 12;

  /**
   * Returns the exit status that the input alone earns. Throws if there was nothing to read and
   * nobody said so.
   */
  public int exitStatus() {
    if (inputs.isUnusable() && inputs.rejected() == 0) {
      throw new UserError("no file of a known format was found");
    }
    return inputs.isUnusable() ? Exit.FAILED : inputs.rejected() > 0 ? Exit.PARTLY : Exit.DONE;
  }

  /** Returns the lines under each heading: what was read, assumed, passed over and rejected. */
  public Map<String, List<String>> sections() {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    sections.put("Read", read());
    sections.putAll(notes());
    return sections;
  }

  /** Prints what was assumed, passed over and rejected, if anything was. */
  public void printNotes(PrintWriter out) {
    notes().forEach((heading, lines) -> print(out, heading, lines));
  }

  private List<String> read() {
    List<FileInput> usable = inputs.files().stream().filter(file -> !file.isUnusable()).toList();
    Function<FileInput, String> heading =
        usable.size() > MOST_LINES
            ? FileInput::format
            : file -> file.name() + " (" + file.format() + ")";
    List<String> lines = new ArrayList<>();
    usable.stream()
        .collect(Collectors.groupingBy(heading, LinkedHashMap::new, Collectors.toList()))
        .forEach((name, files) -> {
          Map<String, Long> counts = new TreeMap<>();
          files.forEach(file ->
              file.counts().forEach((kind, count) -> counts.merge(noun(kind), count, Long::sum)));
          lines.add(
              (files.size() > 1 ? files.size() + " files (" + name + ")" : name)
                  + ": "
                  + (counts.isEmpty() ? "no events" : counted(counts)));
        });
    return lines;
  }

  private Map<String, List<String>> notes() {
    Map<String, List<String>> filesByAssumption = new LinkedHashMap<>();
    List<String> passedOver = new ArrayList<>();
    List<String> rejected = new ArrayList<>();
    for (FileInput file : inputs.files()) {
      Reading reading = file.reading();
      reading
          .assumptions()
          .forEach(text ->
              filesByAssumption.computeIfAbsent(text, _ -> new ArrayList<>()).add(file.name()));
      Map<String, Long> skipped = reading.skipped();
      skipped.values().removeIf(count -> count == 0);
      if (!skipped.isEmpty()) {
        passedOver.add(file.name() + ": " + counted(skipped));
      }
      if (reading.rejected() > 0 && !inputs.isUnusable()) {
        rejected.add(
            file.name()
                + ": "
                + (file.isUnusable()
                    ? "the whole file"
                    : Words.count(reading.rejected(), "record")));
      } else if (reading.rejected() == 0 && file.isUnusable()) {
        passedOver.add(file.name() + ": not of a known format");
      }
    }
    List<String> assumed = new ArrayList<>();
    filesByAssumption.forEach((text, files) ->
        assumed.add((files.size() == 1 ? files.get(0) : files.size() + " files") + ": " + text));
    Map<String, List<String>> notes = new LinkedHashMap<>();
    notes.put("Assumed", assumed);
    notes.put("Passed over", passedOver);
    notes.put("Rejected", rejected);
    return notes;
  }

  static void print(PrintWriter out, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      out.println(heading);
      lines.stream().limit(MOST_LINES).forEach(line -> out.println("  " + Words.printable(line)));
      if (lines.size() > MOST_LINES) {
        out.println("  and " + (lines.size() - MOST_LINES) + " more");
      }
    }
  }

  private static String noun(String kind) {
    return switch (kind) {
      case "scan" -> "scanned host";
      case "tcp" -> "TCP sample";
      default -> kind;
    };
  }

  private static String counted(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .map(entry -> Words.count(entry.getValue(), entry.getKey()))
        .collect(Collectors.joining(", "));
  }
}
