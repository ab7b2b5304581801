package org.netverdict.rules.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.config.Problems;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.rules.lang.Condition;
import org.netverdict.rules.lang.Evaluator;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.Verdicts;
import org.netverdict.rules.lang.Vocabulary;

/**
 * The rules of one phase. It gives Drools only the facts that could match, and runs tables' rows.
 */
public final class Stage {
  private final List<ActiveRule> rules = new ArrayList<>();
  private final Map<ActiveRule, Unit> unitOf = new LinkedHashMap<>();
  private final Map<Class<?>, Gate> gates = new HashMap<>();
  private final Vocabulary vocabulary;
  private final Evaluator evaluator;
  private long firings;
  private @Nullable Firing current;

  /**
   * Takes rules in their order, which salience overrides.
   *
   * @param batch names the rules that are compiled together
   */
  public Stage(List<Rule> ordered, Function<Rule, String> batch, Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    Verdicts verdicts = (outcome, fact) -> requireNonNull(current).raise(outcome, fact);
    this.evaluator =
        new Evaluator(
            Map.of(
                "thresholds",
                vocabulary.thresholds(),
                "lists",
                vocabulary.lists(),
                "verdicts",
                verdicts));
    ordered.stream()
        .sorted(Comparator.comparingInt(Rule::salience).reversed())
        .forEach(rule -> rules.add(new ActiveRule(rule, rules.size())));
    Map<String, List<ActiveRule>> batches = new LinkedHashMap<>();
    for (ActiveRule rule : rules) {
      if (rule.rule.then() instanceof Rule.Java) {
        batches.computeIfAbsent(batch.apply(rule.rule), unused -> new ArrayList<>()).add(rule);
      }
    }
    for (List<ActiveRule> together : batches.values()) {
      Unit unit = new Unit(together, vocabulary);
      together.forEach(rule -> unitOf.put(rule, unit));
    }
  }

  public List<ActiveRule> rules() {
    return rules;
  }

  /** Compiles the chosen rules now and not at their first fact, and reports those that fail. */
  public void compile(Predicate<Rule> chosen, Problems problems) {
    for (Unit unit :
        unitOf.keySet().stream()
            .filter(rule -> chosen.test(rule.rule))
            .map(unitOf::get)
            .distinct()
            .toList()) {
      try {
        unit.compile();
      } catch (UserError e) {
        problems.add("", String.valueOf(e.getMessage()));
      }
    }
  }

  /** Loads every rule into Drools, so that no step has to wait for that. */
  public void load() {
    unitOf.values().forEach(Unit::load);
  }

  public boolean uses(Class<?> type) {
    return gate(type).isUsed();
  }

  public boolean wants(Object fact) {
    Gate gate = gate(fact.getClass());
    return gate.isUsed() && gate.anyDoor(fact, Gate::mayAdmit);
  }

  public LongPredicate wanted(Class<?> type, String field) {
    return gate(type).wanted(field);
  }

  /** Lowers the floors of {@link RuleSet#floors} to what this stage's patterns need. */
  public void lowerFloors(Class<?> type, List<String> fieldEndings, double[] floors) {
    for (ActiveRule rule : rules) {
      for (Condition.Match pattern : rule.patterns) {
        if (pattern.type().isAssignableFrom(type)) {
          Floor floor = Floor.of(pattern, fieldEndings, vocabulary.thresholds());
          floors[floor.ending()] = Math.min(floors[floor.ending()], floor.least());
        }
      }
    }
  }

  /** Fires on the facts: first the tables' rows, then DRL. */
  public List<Decision> fire(List<?> facts, Step step) {
    if (rules.isEmpty()) {
      return List.of();
    }
    Firing firing = new Firing(++firings, facts, step, vocabulary.thresholds());
    current = firing;
    Intake intake = new Intake(unitOf::get, firing);
    List<Gate.Door> rows = new ArrayList<>();
    BiPredicate<Gate.Door, Object> visitor =
        (door, fact) -> {
          if (door.rule().rule.then() instanceof Rule.Row) {
            rows.add(door);
          } else if (Gate.mayAdmit(door, fact)) {
            intake.add(door, fact);
          }
          return false;
        };
    for (Object fact : facts) {
      gate(fact.getClass()).anyDoor(fact, visitor);
      if (!rows.isEmpty()) {
        runRows(rows, fact, firing);
        rows.clear();
      }
    }
    intake.complete(this::gate, step).forEach((unit, admitted) -> unit.fire(admitted, firing));
    return firing.decisions();
  }

  private void runRows(List<Gate.Door> rows, Object fact, Firing firing) {
    rows.sort(Comparator.comparingInt(door -> door.rule().rank));
    Set<String> chosen = new HashSet<>();
    for (Gate.Door door : rows) {
      ActiveRule rule = door.rule();
      Rule.Row row = (Rule.Row) rule.rule.then();
      firing.wake(rule);
      try {
        if (!chosen.contains(row.choice()) && door.admits(fact) && firing.begin(rule, fact)) {
          chosen.add(row.choice());
          rule.calls =
              rule.calls != null
                  ? rule.calls
                  : row.calls().stream().map(evaluator::compile).toList();
          rule.calls.forEach(call -> call.of(fact));
        }
      } catch (RuntimeException e) {
        firing.report(rule, fact, e);
      }
    }
  }

  private Gate gate(Class<?> type) {
    Gate gate = gates.get(type);
    if (gate == null) {
      gate = new Gate(type, rules, evaluator);
      gates.put(type, gate);
    }
    return gate;
  }
}
