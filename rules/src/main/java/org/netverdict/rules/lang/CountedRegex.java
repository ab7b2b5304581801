package org.netverdict.rules.lang;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.netverdict.core.Words;

/** Regular expressions whose work is counted. */
final class CountedRegex {
  private static final int MOST_READS = 2_000_000;
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();
  private static final Pattern GROUP_END =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*+]|\\(\\?[a-zA-Z-]*\\)|(\\))",
          Pattern.DOTALL);

  private CountedRegex() {}

  static boolean matches(String text, String regex) {
    CountedText counted = new CountedText(text, regex);
    try {
      boolean matches = compile(regex).matcher(counted).useTransparentBounds(true).matches();
      RuleBudget.spend(counted.reads, "it tests regular expressions without end");
      return matches;
    } catch (StackOverflowError e) {
      throw endless(regex);
    }
  }

  /**
   * Ends each group with an empty look-ahead, so that backtracking is counted where it reads
   * nothing.
   */
  static Pattern compile(String regex) {
    return COMPILED.computeIfAbsent(
        regex,
        plain ->
            Pattern.compile(
                GROUP_END
                    .matcher(plain)
                    .replaceAll(part -> part.group(1) == null ? "$0" : "(?=))")));
  }

  private static RuleBudget.Runaway endless(String regex) {
    return new RuleBudget.Runaway(
        "the regular expression " + Words.quoted(regex) + " backtracks without end");
  }

  private static final class CountedText implements CharSequence {
    private final String text;
    private final String regex;
    private int reads;

    CountedText(String text, String regex) {
      this.text = text;
      this.regex = regex;
    }

    @Override
    public int length() {
      count();
      return text.length();
    }

    @Override
    public char charAt(int index) {
      count();
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }

    private void count() {
      if (++reads > MOST_READS) {
        throw endless(regex);
      }
    }
  }
}
