package org.netverdict.rules.lang;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One account, by thread, for all that running rules do and keep. It is counted and not timed, so
 * the same input always stops the same rule. A unit is a few nanoseconds of work, or a small part
 * of a byte that is kept. Generated code calls it.
 */
public final class RuleBudget {
  /** Thrown through a rule that has used up its share. */
  public static final class Runaway extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Runaway(String reason) {
      super(reason, null, false, false);
    }
  }

  /** The most that the action of one match may spend. */
  public static final long OF_A_MATCH = 100_000_000;

  private static final long OF_A_FACT = 100_000;
  private static final long MOST = 2_000_000_000;
  private static final int PAIR = 200;
  private static final int KEPT_VALUE = 2000;
  private static final int KEPT_CHARACTER = 32;
  private static final int ITEM = 16;
  private static final int LONGEST_TEXT = 20_000;
  private static final String ON_TEXT = "it works on texts or lists without end";
  private static final ThreadLocal<long[]> LEFT =
      ThreadLocal.withInitial(() -> new long[] {Long.MAX_VALUE});

  private RuleBudget() {}

  /**
   * Returns what a rule's conditions, or all its actions, may spend in a firing on so many facts.
   */
  public static long ofFiring(int facts) {
    return Math.min(MOST, OF_A_MATCH + OF_A_FACT * facts);
  }

  /** Sets what this thread may spend from now on, and returns what was left. */
  public static long swap(long allowance) {
    long[] left = LEFT.get();
    long before = left[0];
    left[0] = allowance;
    return before;
  }

  /** Returns the call that counts one run of this code. */
  static String turn(String code) {
    return "RuleBudget.loop(" + (50 + code.length() / 2) + ")";
  }

  /** Counts a turn of a loop or a call of a function. */
  public static boolean loop(int cost) {
    spend(cost, "a loop or function did not end");
    return true;
  }

  /** Counts a pair of facts being compared. The earlier fact makes Drools ask for every pair. */
  public static boolean pair(Object earlier) {
    spend(PAIR, "it compares too many combinations of facts; join its patterns on an address");
    return true;
  }

  /** Counts a text that a rule has built. */
  static String text(String text) {
    if (text.length() > LONGEST_TEXT) {
      throw new Runaway("it built a text of more than " + LONGEST_TEXT + " characters");
    }
    spend(4 * size(text), ON_TEXT);
    return text;
  }

  /** Counts a text or list that a call may go through or copy. */
  public static <T extends @Nullable Object> T read(T value) {
    spend(4 * size(value), ON_TEXT);
    return value;
  }

  /** Counts a text that is searched for, which may be compared afresh at many places. */
  public static String sought(String text) {
    spend(size(text) * size(text), ON_TEXT);
    return text;
  }

  /** Counts a value that a verdict keeps. */
  public static <T extends @Nullable Object> T keep(T value) {
    spend(KEPT_VALUE + KEPT_CHARACTER * size(value), "it adds to its verdicts without end");
    return value;
  }

  static void spend(long cost, String reason) {
    long[] left = LEFT.get();
    left[0] -= cost;
    if (left[0] < 0) {
      throw new Runaway(reason);
    }
  }

  private static long size(@Nullable Object value) {
    return switch (value) {
      case String text -> text.length();
      case Collection<?> items -> (long) ITEM * items.size();
      case Map<?, ?> entries -> (long) ITEM * entries.size();
      case null, default -> 0;
    };
  }
}
