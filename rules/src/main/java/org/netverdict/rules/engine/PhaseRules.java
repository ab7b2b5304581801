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
import org.netverdict.rules.lang.RuleBudget;
import org.netverdict.rules.lang.Verdicts;
import org.netverdict.rules.lang.Vocabulary;

/**
 * The rules of one phase. It gives Drools only the facts that could match, and runs tables' rows.
 */
public final class PhaseRules {
  private final List<ActiveRule> rules = new ArrayList<>();
  private final Map<ActiveRule, RuleBatch> batchOf = new LinkedHashMap<>();
  private final Map<Class<?>, PatternIndex> indexes = new HashMap<>();
  private final Vocabulary vocabulary;
  private final Evaluator evaluator;
  private long firings;
  private @Nullable Firing current;

  /**
   * Takes rules in their order, which salience overrides.
   *
   * @param batchName names the rules that are compiled together
   */
  public PhaseRules(List<Rule> ordered, Function<Rule, String> batchName, Vocabulary vocabulary) {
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
        batches.computeIfAbsent(batchName.apply(rule.rule), _ -> new ArrayList<>()).add(rule);
      }
    }
    for (List<ActiveRule> together : batches.values()) {
      RuleBatch batch = new RuleBatch(together, vocabulary);
      together.forEach(rule -> batchOf.put(rule, batch));
    }
  }

  public List<ActiveRule> rules() {
    return rules;
  }

  /** Compiles the chosen rules now and not at their first fact, and reports those that fail. */
  public void compile(Predicate<Rule> chosen, Problems problems) {
    for (RuleBatch batch :
        batchOf.keySet().stream()
            .filter(rule -> chosen.test(rule.rule))
            .map(batchOf::get)
            .distinct()
            .toList()) {
      try {
        batch.compile();
      } catch (UserError e) {
        problems.add("", String.valueOf(e.getMessage()));
      }
    }
  }

  /** Loads every rule into Drools, so that no step has to wait for that. */
  public void load() {
    batchOf.values().forEach(RuleBatch::load);
  }

  public boolean uses(Class<?> type) {
    return index(type).isUsed();
  }

  public boolean wants(Object fact) {
    PatternIndex index = index(fact.getClass());
    return index.isUsed() && index.anyEntry(fact, PatternIndex::mayAdmit);
  }

  public LongPredicate wanted(Class<?> type, String field) {
    return index(type).wanted(field);
  }

  /** Lowers the floors of {@link RuleSet#floors} to what this stage's patterns need. */
  public void lowerFloors(Class<?> type, List<String> fieldEndings, double[] floors) {
    for (ActiveRule rule : rules) {
      for (Condition.Match pattern : rule.patterns) {
        if (pattern.type().isAssignableFrom(type)) {
          FieldMinimum floor = FieldMinimum.of(pattern, fieldEndings, vocabulary.thresholds());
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
    long outside = RuleBudget.swap(firing.budget());
    try {
      fire(facts, step, firing);
    } finally {
      current = null;
      RuleBudget.swap(outside);
    }
    return firing.decisions();
  }

  private void fire(List<?> facts, Step step, Firing firing) {
    FactSelection selection = new FactSelection(batchOf::get, firing);
    List<PatternIndex.Entry> rows = new ArrayList<>();
    BiPredicate<PatternIndex.Entry, Object> visitor =
        (entry, fact) -> {
          if (entry.rule().rule.then() instanceof Rule.Row) {
            rows.add(entry);
          } else if (PatternIndex.mayAdmit(entry, fact)) {
            selection.add(entry, fact);
          }
          return false;
        };
    for (Object fact : facts) {
      index(fact.getClass()).anyEntry(fact, visitor);
      if (!rows.isEmpty()) {
        runRows(rows, fact, firing);
        rows.clear();
      }
    }
    selection
        .complete(this::index, step)
        .forEach((batch, admitted) -> batch.fire(admitted, firing));
  }

  private void runRows(List<PatternIndex.Entry> rows, Object fact, Firing firing) {
    rows.sort(Comparator.comparingInt(entry -> entry.rule().rank));
    Set<String> chosen = new HashSet<>();
    // A row has no loop, and must not be blamed for what a rule's tests have spent.
    long left = RuleBudget.swap(Long.MAX_VALUE);
    for (PatternIndex.Entry entry : rows) {
      ActiveRule rule = entry.rule();
      Rule.Row row = (Rule.Row) rule.rule.then();
      firing.wake(rule);
      try {
        if (!chosen.contains(row.choice()) && entry.admits(fact) && firing.begin(rule, fact)) {
          chosen.add(row.choice());
          rule.calls =
              rule.calls != null
                  ? rule.calls
                  : row.calls().stream().map(evaluator::compile).toList();
          try {
            rule.calls.forEach(call -> call.of(fact));
          } finally {
            firing.done();
          }
        }
      } catch (RuntimeException e) {
        firing.report(rule, fact, e);
      }
    }
    RuleBudget.swap(left);
  }

  private PatternIndex index(Class<?> type) {
    PatternIndex index = indexes.get(type);
    if (index == null) {
      index = new PatternIndex(type, rules, evaluator);
      indexes.put(type, index);
    }
    return index;
  }
}
