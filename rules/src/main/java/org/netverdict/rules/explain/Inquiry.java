package org.netverdict.rules.explain;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.WatchedRules;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.Exemption;
import org.netverdict.rules.lang.Condition;
import org.netverdict.rules.lang.Evaluator;
import org.netverdict.rules.lang.Rule;

/** Watches the rules at work on one subject, without changing what they decide. */
public final class Inquiry extends WatchedRules {
  /** A rule that gave the subject no verdict, and why not. The lower the distance, the nearer. */
  public record NearMiss(Rule rule, double distance, List<String> reasons) {}

  /** The closest that a pattern came to matching. */
  private record Attempt(double distance, Instant time, List<String> misses) {}

  private static final double NO_FACT = 5;

  private final CompiledRules rules;
  private final Subject subject;
  private final Evaluator evaluator;
  private final Map<Class<?>, List<Condition.Match>> patternsByType = new HashMap<>();
  private final IdentityHashMap<Condition.Match, Attempt> closest = new IdentityHashMap<>();
  private final Map<String, List<String>> unannounced = new HashMap<>();

  private final Set<String> factTypes = new TreeSet<>();

  public Inquiry(CompiledRules rules, Subject subject) {
    super(rules);
    this.rules = rules;
    this.subject = subject;
    this.evaluator =
        new Evaluator(
            Map.of("thresholds", rules.thresholds(), "lists", rules.book().vocabulary().lists()));
  }

  /** Tells whether a subject is the one asked about, lies in it, or is a network around it. */
  public boolean concerns(Subject other) {
    return Exemption.covers(subject, other) || Exemption.covers(other, subject);
  }

  /** Returns the names of the types of fact that were made about the subject. */
  public Set<String> factTypes() {
    return factTypes;
  }

  /** Returns the rules that had a fact to look at but are not among those named, nearest first. */
  public List<NearMiss> nearMisses(Set<String> announced) {
    return rules.book().rules().stream()
        .filter(rule -> !rule.prepare() && !announced.contains(rule.id().name()))
        .filter(rule -> rule.patterns().stream().anyMatch(closest::containsKey))
        .map(this::nearMiss)
        .sorted(Comparator.comparingDouble(NearMiss::distance))
        .toList();
  }

  private NearMiss nearMiss(Rule rule) {
    List<String> hidden = unannounced.get(rule.id().name());
    if (hidden != null) {
      return new NearMiss(rule, hidden.get(0).contains("exception") ? -1 : NO_FACT, hidden);
    }
    double distance = 0;
    List<String> reasons = new ArrayList<>();
    for (Condition condition : rule.when()) {
      boolean negated =
          condition instanceof Condition.Group group && group.operator().equals("not");
      for (Condition.Match pattern : condition.patterns().toList()) {
        Attempt attempt = closest.get(pattern);
        String type = pattern.type().getSimpleName();
        if (negated) {
          if (attempt != null && attempt.distance() == 0) {
            reasons.add(
                "it needs there to be no such "
                    + type
                    + ", and there was one at "
                    + attempt.time());
          }
        } else if (attempt == null) {
          distance += NO_FACT;
          reasons.add("it needs a fact " + type + " too, and none about this subject met it");
        } else {
          distance += attempt.distance();
          attempt
              .misses()
              .forEach(miss -> reasons.add(miss + " (" + type + " at " + attempt.time() + ")"));
        }
      }
    }
    if (!rules.book().isOn(rule)) {
      reasons.add(0, "it is switched off");
    } else if (reasons.isEmpty()) {
      distance = 1;
      reasons.add("each fact's own tests held, but not those that join facts or call functions");
    }
    return new NearMiss(rule, distance, reasons);
  }

  private void consider(Fact fact) {
    if (!concerns(fact.subject())) {
      return;
    }
    factTypes.add(fact.getClass().getSimpleName());
    for (Condition.Match pattern : patterns(fact.getClass())) {
      Attempt best = closest.get(pattern);
      if (best == null || best.distance() > 0) {
        double distance = 0;
        List<String> misses = new ArrayList<>();
        for (Condition.Constraint constraint : pattern.constraints()) {
          for (Miss miss : Miss.of(constraint.test(), fact, evaluator).stream().toList()) {
            distance += miss.distance() + 0.001;
            misses.add(constraint.text().replaceAll("\\s+", " ") + " failed: " + miss.words());
          }
        }
        if (best == null || distance < best.distance()) {
          closest.put(pattern, new Attempt(distance, fact.time(), misses));
        }
      }
    }
  }

  private List<Condition.Match> patterns(Class<?> type) {
    return patternsByType.computeIfAbsent(
        type,
        _ ->
            rules.book().rules().stream()
                .flatMap(rule -> rule.patterns().stream())
                .filter(pattern -> pattern.type().isAssignableFrom(type))
                .toList());
  }

  @Override
  public List<Decision> fire(Phase phase, List<Fact> facts, Step step) {
    facts.forEach(this::consider);
    Address host = subject.address();
    if (host != null && facts.stream().anyMatch(fact -> concerns(fact.subject()))) {
      consider(step.profile(host));
    }
    List<Decision> decisions = rules.fire(phase, facts, step);
    IdentityHashMap<Fact, Decision> standing = new IdentityHashMap<>();
    for (Decision decision : decisions) {
      if (concerns(decision.fact().subject())) {
        Decision first =
            decision.isJudgement() ? standing.putIfAbsent(decision.fact(), decision) : null;
        String why =
            first != null
                ? "the rule " + Words.quoted(first.rule().name()) + " came first"
                : "that was no news, or ended nothing";

        unannounced.putIfAbsent(
            decision.rule().name(),
            List.of("it matched at " + decision.fact().time() + ", but " + why));
      }
    }
    return decisions;
  }

  @Override
  public Optional<String> exception(Decision decision) {
    if (concerns(decision.fact().subject())) {
      rules.book().exemptions().stream()
          .filter(exemption -> exemption.hides(decision))
          .findFirst()
          .ifPresent(exemption ->
              unannounced.put(
                  decision.rule().name(),
                  List.of(
                      "it raised "
                          + decision.outcome()
                          + " at "
                          + decision.fact().time()
                          + ", but the exception at "
                          + exemption.place()
                          + " hid it: "
                          + exemption.description())));
    }
    return rules.exception(decision);
  }

  @Override
  public boolean wants(Fact fact) {
    consider(fact);
    return rules.wants(fact);
  }

  /**
   * Keeps every group of a type that a rule names, since one on another port is a near miss too.
   */
  @Override
  public LongPredicate wanted(Class<? extends Fact> type, String field) {
    boolean named = !patterns(type).isEmpty();
    return value -> named;
  }
}
