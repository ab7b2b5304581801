package org.netverdict.app.console.drafts;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What checking, testing and replaying a draft found. It passed if there are no mistakes, among
 * which are the failed tests.
 *
 * @param id the hash of the draft and the folder under it, which an approval names
 * @param replayed how many recorded events both sets of rules judged
 * @param actions those that playbooks would add (+) or no longer take (-)
 * @param losses a sentence for each confirmed incident that it would miss or take more lightly
 */
record Review(
    String id,
    Instant time,
    List<RuleMistake> mistakes,
    int tests,
    long replayed,
    long added,
    long removed,
    long changed,
    long unchanged,
    List<String> actions,
    List<String> losses) {

  /** A mistake, at a line of a file if it has one; else the file is empty or the line 0. */
  record RuleMistake(String file, int line, String message) {
    private static final Pattern PLACED =
        Pattern.compile("([^:\"]+\\.\\w+)(?::(\\d{1,9}))?: (.*)", Pattern.DOTALL);

    static RuleMistake parse(String text) {
      Matcher parts = PLACED.matcher(text);
      return parts.matches()
          ? new RuleMistake(
              parts.group(1),
              Integer.parseInt(requireNonNullElse(parts.group(2), "0")),
              parts.group(3))
          : new RuleMistake("", 0, text);
    }
  }

  static Review failed(String id, List<RuleMistake> mistakes, int tests) {
    return new Review(id, Instant.now(), mistakes, tests, 0, 0, 0, 0, 0, List.of(), List.of());
  }
}
