package org.netverdict.rules.lang;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.netverdict.core.Words;

/**
 * Counts the work of running rules, by thread, so that the same input always stops the same way.
 */
public final class Limits {
  /** Thrown through a rule that has used up its share. */
  public static final class Runaway extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Runaway(String reason) {
      super(reason, null, false, false);
    }
  }

  private static final int TURNS = 0;
  private static final int PAIRS = 1;
  private static final int LONGEST_TEXT = 20_000;
  private static final int REGEX_READS = 2_000_000;
  private static final ThreadLocal<long[]> STEPS_LEFT = ThreadLocal.withInitial(() -> new long[2]);
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();
  private static final Pattern GROUP_END =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*+]|\\(\\?[a-zA-Z-]*\\)|(\\))",
          Pattern.DOTALL);

  private Limits() {}

  /** Gives the conditions that this thread is about to test their allowance. */
  public static void allowConditions(int facts) {
    long[] left = STEPS_LEFT.get();
    left[PAIRS] = 500_000 + 100L * facts;
    left[TURNS] = 1_000_000 + 1000L * facts;
  }

  /** Makes sure that the action about to run has at least its own allowance. */
  public static void allowAction(long steps) {
    long[] left = STEPS_LEFT.get();
    left[TURNS] = Math.max(left[TURNS], steps);
  }

  /** Counts a turn of a loop or a call of a function. */
  public static boolean loop() {
    return spend(TURNS, "a loop or function did not end");
  }

  /** Counts a pair of facts being compared. The earlier fact makes Drools ask for every pair. */
  public static boolean pair(Object earlier) {
    return spend(
        PAIRS, "it compares too many combinations of facts; join its patterns on an address");
  }

  public static String text(String text) {
    if (text.length() > LONGEST_TEXT) {
      throw new Runaway("it built a text of more than " + LONGEST_TEXT + " characters");
    }
    return text;
  }

  static boolean matches(String text, String regex) {
    try {
      return compile(regex)
          .matcher(new CountedText(text, regex))
          .useTransparentBounds(true)
          .matches();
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

  private static boolean spend(int account, String reason) {
    long[] left = STEPS_LEFT.get();
    if (--left[account] < 0) {
      throw new Runaway(reason);
    }
    return true;
  }

  private static Runaway endless(String regex) {
    return new Runaway("the regular expression " + Words.quoted(regex) + " backtracks without end");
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
      if (++reads > REGEX_READS) {
        throw endless(regex);
      }
    }
  }
}
