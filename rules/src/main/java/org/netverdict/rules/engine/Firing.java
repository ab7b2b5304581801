package org.netverdict.rules.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.rules.lang.RuleBudget;
import org.netverdict.rules.lang.Verdicts;
import org.netverdict.rules.lang.Vocabulary;

/**
 * One call of the rules on a step's facts. It takes what they raise, and reports their failures.
 */
public final class Firing implements Verdicts {

  private record Raised(int rank, Decision decision) {}

  final long number;
  private final List<?> facts;
  private final Step step;
  private final Thresholds thresholds;
  private final List<Raised> raised = new ArrayList<>();

  /** The facts that are no news, and are there only to be joined with. */
  private @Nullable Set<Object> recalled;

  private @Nullable ActiveRule rule;
  private Object fact = "";
  private int raisedBefore;
  private long granted;
  private long leftForConditions;

  Firing(long number, List<?> facts, Step step, Thresholds thresholds) {
    this.number = number;
    this.facts = facts;
    this.step = step;
    this.thresholds = thresholds;
  }

  @Override
  public Decision raise(String outcome, Fact about) {
    ActiveRule current = requireNonNull(rule);
    countWork(current);
    Decision decision =
        new Decision(
            current.rule.id(), Vocabulary.outcome(outcome), requireNonNull(about), thresholds);
    raised.add(new Raised(current.rank, decision));
    return decision;
  }

  /** Reports that the running action threw. What it had raised is withdrawn. */
  public void failed(Throwable failure) {
    withdrawTo(raisedBefore);
    report(requireNonNull(rule), fact, failure);
  }

  void wake(ActiveRule sleeper) {
    if (sleeper.awakeIn != number) {
      sleeper.awakeIn = number;
      sleeper.work = 0;
      sleeper.budget = budget();
    }
  }

  void recalled(Object known) {
    recalled = recalled != null ? recalled : Collections.newSetFromMap(new IdentityHashMap<>());
    recalled.add(known);
  }

  /** Says whether a match is to be acted on, and if so makes it the running one. */
  boolean begin(ActiveRule matched, Object first) {
    if (matched.awakeIn != number
        || matched.stoppedFor() != null
        || (!matched.joins() && recalled != null && recalled.contains(first))) {
      return false;
    }
    rule = matched;
    fact = first;
    raisedBefore = raised.size();
    try {
      countWork(matched);
    } catch (RuleBudget.Runaway e) {
      failed(e);
      return false;
    }
    matched.hit();
    granted = Math.min(RuleBudget.OF_A_MATCH, matched.budget);
    leftForConditions = RuleBudget.swap(granted);
    return true;
  }

  /** Ends the running action, and charges its rule for it. */
  public void done() {
    requireNonNull(rule).budget -= granted - RuleBudget.swap(leftForConditions);
  }

  long budget() {
    return RuleBudget.ofFiring(facts.size());
  }

  int mark() {
    return raised.size();
  }

  void withdrawTo(int mark) {
    raised.subList(mark, raised.size()).clear();
  }

  /** Reports a rule's failure on a fact. A runaway is stopped until the rules are loaded again. */
  void report(ActiveRule culprit, Object about, Throwable failure) {
    Throwable cause = rootOf(failure);
    String reason =
        cause instanceof NullPointerException
            ? "a value that it uses is missing"
            : Objects.toString(cause.getMessage(), cause.toString());
    if (isRunaway(cause)) {
      reason = cause instanceof StackOverflowError ? "a function calls itself without end" : reason;
      culprit.stop(reason);
      raised.removeIf(each -> each.rank() == culprit.rank && culprit.work > mostWork());
      reason += "; the rule is stopped until the rules are loaded again";
    }
    String subject =
        about instanceof Fact known
            ? known.subject().toString()
            : "one " + about.getClass().getSimpleName();
    step.fault(
        "rule " + Words.quoted(culprit.rule.id().name()) + " (" + culprit.rule.place() + ")",
        subject,
        new UserError(reason));
  }

  static boolean isRunaway(Throwable failure) {
    return rootOf(failure) instanceof RuleBudget.Runaway
        || rootOf(failure) instanceof StackOverflowError;
  }

  /** Returns the decisions by rule and then by fact, whatever order the engine found them in. */
  List<Decision> decisions() {
    if (raised.size() > 1) {
      IdentityHashMap<Object, Integer> positions = new IdentityHashMap<>(facts.size());
      facts.forEach(each -> positions.put(each, positions.size()));
      raised.sort(
          Comparator.comparingInt(Raised::rank)
              .thenComparingInt(
                  each -> positions.getOrDefault(each.decision().fact(), Integer.MAX_VALUE)));
    }
    List<Decision> decisions = new ArrayList<>(raised.size());
    raised.forEach(each -> decisions.add(each.decision()));
    return decisions;
  }

  private void countWork(ActiveRule worker) {
    if (++worker.work > mostWork()) {
      throw new RuleBudget.Runaway("it fired without end on " + Words.count(facts.size(), "fact"));
    }
  }

  private long mostWork() {
    return 20_000 + 20L * facts.size();
  }

  private static Throwable rootOf(Throwable failure) {
    return failure.getCause() == null ? failure : rootOf(failure.getCause());
  }
}
