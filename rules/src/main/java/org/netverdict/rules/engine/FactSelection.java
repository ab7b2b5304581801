package org.netverdict.rules.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Alert;
import org.netverdict.core.facts.AlertCounts;
import org.netverdict.core.facts.Conversation;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.rules.lang.Condition;

/**
 * Collects the facts that each batch is given in one firing. A rule with several patterns also gets
 * what is still known of the hosts concerned: their profiles and their groups of the last hour.
 */
final class FactSelection {
  private record Identity(Class<?> type, Subject subject, String key) {
    static Identity of(Fact fact) {
      return new Identity(fact.getClass(), fact.subject(), fact.key());
    }
  }

  private record Candidate(Condition.Match pattern, Object fact) {}

  private record Question(Address host, Class<?> type) {}

  private final Function<ActiveRule, RuleBatch> batchOf;
  private final Firing firing;
  private final Map<RuleBatch, List<Object>> admitted =
      new TreeMap<>(Comparator.comparingInt(RuleBatch::rank));
  private final Map<ActiveRule, List<Candidate>> joining = new LinkedHashMap<>();

  FactSelection(Function<ActiveRule, RuleBatch> batchOf, Firing firing) {
    this.batchOf = batchOf;
    this.firing = firing;
  }

  void add(PatternIndex.Entry entry, Object fact) {
    if (entry.rule().joins()) {
      joining
          .computeIfAbsent(entry.rule(), _ -> new ArrayList<>())
          .add(new Candidate(entry.pattern(), fact));
    } else {
      admit(entry.rule(), fact);
    }
  }

  /** Returns the facts for each batch that has a rule which could match. Drools drops doubles. */
  Map<RuleBatch, List<Object>> complete(Function<Class<?>, PatternIndex> indexes, Step step) {
    if (joining.isEmpty()) {
      return admitted;
    }
    joining
        .entrySet()
        .removeIf(each -> lacks(each.getKey(), each.getValue(), type -> !isRecalled(type)));
    Set<Identity> news = new HashSet<>();
    Set<Question> questions = new LinkedHashSet<>();
    joining.forEach((rule, candidates) ->
        candidates.forEach(candidate -> ask(rule, candidate.fact(), news, questions)));
    for (Question question : questions) {
      for (Fact known : step.recall(question.host(), question.type())) {
        if (news.add(Identity.of(known))) {
          indexes.apply(known.getClass()).anyEntry(known, this::addRecalled);
        }
      }
    }
    joining.forEach((rule, candidates) -> {
      if (!lacks(rule, candidates, type -> true)) {
        candidates.forEach(candidate -> admit(rule, candidate.fact()));
      }
    });
    admitted.replaceAll((batch, facts) ->
        facts.stream().filter(Collections.newSetFromMap(new IdentityHashMap<>())::add).toList());
    return admitted;
  }

  private static void ask(
      ActiveRule rule, Object about, Set<Identity> news, Set<Question> questions) {
    if (about instanceof Fact fact) {
      news.add(Identity.of(fact));
      List<Address> hosts = new ArrayList<>(fact.related());
      Optional.ofNullable(fact.subject().address()).ifPresent(subject -> hosts.add(0, subject));
      for (Condition.Match pattern : rule.patterns) {
        if (isRecalled(pattern.type())) {
          hosts.forEach(host -> questions.add(new Question(host, pattern.type())));
        }
      }
    }
  }

  private boolean addRecalled(PatternIndex.Entry entry, Object known) {
    List<Candidate> candidates = joining.get(entry.rule());
    if (candidates != null && PatternIndex.mayAdmit(entry, known)) {
      firing.recalled(known);
      candidates.add(new Candidate(entry.pattern(), known));
    }
    return false;
  }

  private static boolean isRecalled(Class<?> type) {
    return type == HostProfile.class
        || type == Alert.class
        || type == Conversation.class
        || AlertCounts.class.isAssignableFrom(type);
  }

  /** Tells whether a pattern that must match, of one of the types, has no fact. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean lacks(
      ActiveRule rule, List<Candidate> candidates, Predicate<Class<?>> types) {
    for (Condition condition : rule.rule.when()) {
      if (condition instanceof Condition.Match needed
          && needed.from() == null
          && types.test(needed.type())
          && candidates.stream().noneMatch(candidate -> candidate.pattern() == needed)) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality")
  private void admit(ActiveRule rule, Object fact) {
    firing.wake(rule);
    List<Object> facts = admitted.computeIfAbsent(batchOf.apply(rule), _ -> new ArrayList<>());
    if (facts.isEmpty() || facts.getLast() != fact) {
      facts.add(fact);
    }
  }
}
