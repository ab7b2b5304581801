package org.netverdict.rules.engine;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import org.netverdict.rules.lang.Builtins;
import org.netverdict.rules.lang.Condition;
import org.netverdict.rules.lang.Equality;
import org.netverdict.rules.lang.Evaluator;
import org.netverdict.rules.lang.Expr;
import org.netverdict.rules.lang.Members;
import org.netverdict.rules.lang.Types;

/**
 * Finds the patterns that a fact of one class could match, by the tests that need no other fact.
 * Patterns that ask for a certain value, such as a signature's id, are found by hashing.
 */
final class PatternIndex {
  /** One pattern of one rule. */
  record Entry(ActiveRule rule, Condition.Match pattern, List<Evaluator.Value> tests) {
    boolean admits(Object fact) {
      for (int i = 0; i < tests.size(); i++) {
        if (!tests.get(i).holds(fact)) {
          return false;
        }
      }
      return true;
    }
  }

  private record ByValue(String field, Evaluator.Value reader, Map<Object, List<Entry>> entries) {}

  private final List<Entry> plain = new ArrayList<>();
  private final List<ByValue> byValue;

  PatternIndex(Class<?> type, List<ActiveRule> rules, Evaluator evaluator) {
    Map<Method, ByValue> byField = new LinkedHashMap<>();
    for (ActiveRule rule : rules) {
      for (Condition.Match pattern : rule.patterns) {
        if (pattern.type().isAssignableFrom(type)) {
          add(rule, pattern, evaluator, byField);
        }
      }
    }
    byValue = List.copyOf(byField.values());
  }

  private void add(
      ActiveRule rule, Condition.Match pattern, Evaluator evaluator, Map<Method, ByValue> byField) {
    List<Expr> tests = new ArrayList<>();
    pattern
        .constraints()
        .forEach(constraint -> tests.addAll(Equality.conjuncts(constraint.test())));
    tests.removeIf(test -> !evaluator.knows(test));
    for (int i = 0; i < tests.size(); i++) {
      Equality equality =
          Equality.of(tests.get(i))
              .filter(found -> found.choices().isPresent() && !Types.isTruth(found.field().type()))
              .orElse(null);
      if (equality != null) {
        tests.remove(i);
        Entry entry = new Entry(rule, pattern, tests.stream().map(evaluator::compile).toList());
        ByValue hashed =
            byField.computeIfAbsent(
                equality.field().method(),
                method ->
                    new ByValue(
                        Members.nameOf(method),
                        evaluator.compile(equality.field()),
                        new HashMap<>()));
        equality
            .choices()
            .orElseThrow()
            .forEach(value ->
                hashed.entries().computeIfAbsent(value, _ -> new ArrayList<>()).add(entry));
        return;
      }
    }
    plain.add(new Entry(rule, pattern, tests.stream().map(evaluator::compile).toList()));
  }

  boolean isUsed() {
    return !plain.isEmpty() || !byValue.isEmpty();
  }

  /** Tells for which values of a field some entry could admit a fact. */
  LongPredicate wanted(String field) {
    if (!plain.isEmpty() || byValue.stream().anyMatch(hashed -> !hashed.field().equals(field))) {
      return value -> true;
    }
    // By the low bits alone, since a yes too many changes no verdict.
    BitSet sieve = new BitSet();
    byValue.forEach(hashed ->
        hashed
            .entries()
            .keySet()
            .forEach(value -> sieve.set(((Number) value).intValue() & 0xffff)));
    return value -> sieve.get((int) value & 0xffff);
  }

  /**
   * Shows each entry that may admit the fact to the visitor, and tells whether it said yes to one.
   */
  boolean anyEntry(Object fact, BiPredicate<Entry, Object> visitor) {
    for (int i = 0; i < byValue.size(); i++) {
      ByValue hashed = byValue.get(i);
      List<Entry> entries = hashed.entries().get(Builtins.comparable(hashed.reader().of(fact)));
      if (entries != null && anyOf(entries, fact, visitor)) {
        return true;
      }
    }
    return anyOf(plain, fact, visitor);
  }

  private static boolean anyOf(
      List<Entry> entries, Object fact, BiPredicate<Entry, Object> visitor) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).rule().stoppedFor() == null && visitor.test(entries.get(i), fact)) {
        return true;
      }
    }
    return false;
  }

  /** A test that throws admits the fact, so that the failure is met and reported in the firing. */
  static boolean mayAdmit(Entry entry, Object fact) {
    try {
      return entry.admits(fact);
    } catch (RuntimeException e) {
      return true;
    }
  }
}
