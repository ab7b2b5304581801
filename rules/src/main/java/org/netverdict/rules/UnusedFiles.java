package org.netverdict.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;

/** Finds the files of a site's folder that have no effect, which its owner may not expect. */
final class UnusedFiles {
  private static final List<String> SETTINGS =
      List.of("thresholds.yaml", "exceptions.yaml", "playbooks.yaml");
  private static final Pattern USED =
      Pattern.compile(
          "(?i:.*\\.(drl|csv)|(thresholds|exceptions|playbooks|netverdict)\\.ya?ml)|lists/.*");
  private static final int MOST_NAMED = 20;

  private UnusedFiles() {}

  /** Returns a line for each. A settings file whose name is misspelt is a problem instead. */
  static List<String> find(RuleFiles own, Problems problems) {
    List<String> unused =
        Stream.concat(own.names().stream(), own.unread().stream())
            .filter(name -> !USED.matcher(name).matches())
            .sorted()
            .toList();
    List<String> lines = new ArrayList<>();
    for (String name : unused) {
      Optional<String> meant =
          name.matches("(?i)[^/]*\\.ya?ml") ? Words.nearest(name, SETTINGS) : Optional.empty();
      if (meant.isPresent()) {
        problems.add(
            own.shown(name), "no file of this name is read; did you mean \"" + meant.get() + "\"?");
      } else if (lines.size() < MOST_NAMED) {
        lines.add(Words.printable(own.shown(name)) + ": this file is not read; " + remedy(name));
      }
    }
    if (unused.size() > MOST_NAMED) {
      lines.add(own.folder() + ": " + Words.count(unused.size(), "file") + " in all are not read");
    }
    return lines;
  }

  private static String remedy(String name) {
    if (name.matches("(?i).*\\.(drl|csv|ya?ml)\\.txt")) {
      return "take \".txt\" off its name";
    }
    if (name.matches("(?i).*\\.(xlsx?|xlsm|ods|numbers|tsv)")) {
      return "save a table as \"CSV UTF-8\", with a name that ends in .csv";
    }
    return name.matches("(?i).*\\.ya?ml")
        ? "test cases go in tests/, and the folder itself holds " + String.join(", ", SETTINGS)
        : "rules end in .drl or .csv, and address lists go in lists/";
  }
}
