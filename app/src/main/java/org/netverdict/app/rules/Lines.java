package org.netverdict.app.rules;

import java.util.List;
import java.util.stream.Stream;
import org.netverdict.app.Terminal;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;

/** The lines that the workbench's commands share. */
final class Lines {
  private Lines() {}

  static String of(Verdict verdict) {
    return verdict.time()
        + " "
        + verdict.severity()
        + " "
        + verdict.analysis()
        + " "
        + verdict.outcome()
        + " "
        + verdict.subject()
        + ": "
        + verdict.message();
  }

  static List<String> atMost(int most, List<String> lines) {
    return lines.size() <= most
        ? lines
        : Stream.concat(
                lines.stream().limit(most),
                Stream.of("  ... and " + (lines.size() - most) + " more"))
            .toList();
  }

  static void print(Terminal terminal, List<String> lines) {
    lines.forEach(line -> terminal.out().println(Words.printable(line.replace('\t', ' '))));
  }
}
