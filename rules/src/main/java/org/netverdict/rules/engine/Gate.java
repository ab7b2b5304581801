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
final class Gate {
  /** One pattern of one rule. */
  record Door(ActiveRule rule, Condition.Match pattern, List<Evaluator.Value> tests) {
    boolean admits(Object fact) {
      for (int i = 0; i < tests.size(); i++) {
        if (!tests.get(i).holds(fact)) {
          return false;
        }
      }
      return true;
    }
  }

  private record Index(String field, Evaluator.Value reader, Map<Object, List<Door>> doors) {}

  private final List<Door> plain = new ArrayList<>();
  private final List<Index> indexes;

  Gate(Class<?> type, List<ActiveRule> rules, Evaluator evaluator) {
    Map<Method, Index> byField = new LinkedHashMap<>();
    for (ActiveRule rule : rules) {
      for (Condition.Match pattern : rule.patterns) {
        if (pattern.type().isAssignableFrom(type)) {
          add(rule, pattern, evaluator, byField);
        }
      }
    }
    indexes = List.copyOf(byField.values());
  }

  private void add(
      ActiveRule rule, Condition.Match pattern, Evaluator evaluator, Map<Method, Index> byField) {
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
        Door door = new Door(rule, pattern, tests.stream().map(evaluator::compile).toList());
        Index index =
            byField.computeIfAbsent(
                equality.field().method(),
                method ->
                    new Index(
                        Members.nameOf(method),
                        evaluator.compile(equality.field()),
                        new HashMap<>()));
        equality
            .choices()
            .orElseThrow()
            .forEach(value ->
                index.doors().computeIfAbsent(value, unused -> new ArrayList<>()).add(door));
        return;
      }
    }
    plain.add(new Door(rule, pattern, tests.stream().map(evaluator::compile).toList()));
  }

  boolean isUsed() {
    return !plain.isEmpty() || !indexes.isEmpty();
  }

  /** Tells for which values of a field some door could admit a fact. */
  LongPredicate wanted(String field) {
    if (!plain.isEmpty() || indexes.stream().anyMatch(index -> !index.field().equals(field))) {
      return value -> true;
    }
    // By the low bits alone, since a yes too many changes no verdict.
    BitSet sieve = new BitSet();
    indexes.forEach(index ->
        index.doors().keySet().forEach(value -> sieve.set(((Number) value).intValue() & 0xffff)));
    return value -> sieve.get((int) value & 0xffff);
  }

  /**
   * Shows each door that may admit the fact to the visitor, and tells whether it said yes to one.
   */
  boolean anyDoor(Object fact, BiPredicate<Door, Object> visitor) {
    for (int i = 0; i < indexes.size(); i++) {
      Index index = indexes.get(i);
      List<Door> doors = index.doors().get(Builtins.comparable(index.reader().of(fact)));
      if (doors != null && anyOf(doors, fact, visitor)) {
        return true;
      }
    }
    return anyOf(plain, fact, visitor);
  }

  private static boolean anyOf(List<Door> doors, Object fact, BiPredicate<Door, Object> visitor) {
    for (int i = 0; i < doors.size(); i++) {
      if (doors.get(i).rule().stoppedFor() == null && visitor.test(doors.get(i), fact)) {
        return true;
      }
    }
    return false;
  }

  /** A test that throws admits the fact, so that the failure is met and reported in the firing. */
  static boolean mayAdmit(Door door, Object fact) {
    try {
      return door.admits(fact);
    } catch (RuntimeException e) {
      return true;
    }
  }
}
