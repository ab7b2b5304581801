package org.netverdict.rules.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBase;
import org.netverdict.core.UserError;
import org.netverdict.core.facts.Fact;
import org.netverdict.rules.lang.Program;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.RuleBudget;
import org.netverdict.rules.lang.Vocabulary;

/**
 * DRL rules that are compiled together, when first needed. Rules cannot affect one another, so when
 * a condition throws, the batch is halved until the rule at fault stands alone.
 */
final class RuleBatch {
  private final List<ActiveRule> rules;
  private final Vocabulary vocabulary;
  private final List<RuleBatch> halves = new ArrayList<>();
  private @Nullable Program program;
  private @Nullable KieBase compiled;
  private @Nullable DroolsSession session;

  RuleBatch(List<ActiveRule> rules, Vocabulary vocabulary) {
    this.rules = rules;
    this.vocabulary = vocabulary;
  }

  int rank() {
    return rules.get(0).rank;
  }

  /** Compiles now, or throws {@link UserError}. */
  void compile() {
    if (compiled == null) {
      List<Rule> plain = rules.stream().map(ActiveRule::rule).toList();
      program = new Program(plain);
      compiled = DroolsCompiler.compile(program, plain);
    }
  }

  DroolsSession load() {
    if (session == null) {
      compile();
      session =
          new DroolsSession(rules, requireNonNull(program), requireNonNull(compiled), vocabulary);
    }
    return session;
  }

  void fire(List<Object> facts, Firing firing) {
    if (halves.isEmpty()) {
      Throwable failure = attempt(facts, firing);
      if (failure == null) {
        return;
      }
      if (rules.size() == 1) {
        isolate(facts, firing, failure);
        return;
      }
      halves.add(new RuleBatch(rules.subList(0, rules.size() / 2), vocabulary));
      halves.add(new RuleBatch(rules.subList(rules.size() / 2, rules.size()), vocabulary));
      session = null;
    }
    for (RuleBatch half : halves) {
      if (half.rules.stream()
          .anyMatch(rule -> rule.awakeIn == firing.number && rule.stoppedFor() == null)) {
        half.fire(facts, firing);
      }
    }
  }

  /** Gives the rule each subject's facts apart, so that only those at fault lose their match. */
  private void isolate(List<Object> facts, Firing firing, Throwable failure) {
    ActiveRule rule = rules.get(0);
    Map<Object, List<Object>> bySubject = new LinkedHashMap<>();
    facts.forEach(fact ->
        bySubject
            .computeIfAbsent(
                fact instanceof Fact known ? known.subject() : fact, _ -> new ArrayList<>())
            .add(fact));
    boolean reported = false;
    if (!Firing.isRunaway(failure)) {
      for (List<Object> own : bySubject.values()) {
        Throwable again = rule.stoppedFor() == null ? attempt(own, firing) : null;
        if (again != null) {
          firing.report(rule, own.get(0), again);
          reported = true;
        }
      }
    }
    if (!reported) {
      firing.report(rule, facts.get(0), failure);
    }
  }

  private @Nullable Throwable attempt(List<Object> facts, Firing firing) {
    DroolsSession loaded = load();
    int mark = firing.mark();
    RuleBudget.swap(firing.budget());
    try {
      loaded.fire(facts, firing);
      return null;
    } catch (RuntimeException | StackOverflowError e) {
      firing.withdrawTo(mark);
      return e;
    }
  }
}
