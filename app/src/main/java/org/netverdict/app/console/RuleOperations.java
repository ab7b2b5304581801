package org.netverdict.app.console;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.netverdict.app.api.Operation;
import org.netverdict.app.console.drafts.RuleFolder;
import org.netverdict.core.rule.Decision;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.RuleBook;
import org.netverdict.rules.RuleHistory;
import org.netverdict.rules.Threshold;
import org.netverdict.rules.lang.AllowList;
import org.netverdict.rules.lang.FactTypes;
import org.netverdict.rules.lang.Members;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.Types;

/** The API's calls that say which rules are in force, and what a rule may name. */
record RuleOperations(RuleFolder folder, RuleHistory history) {
  private static final int MOST_RULES = 500;

  /** The name is exact; the words of {@code q} are sought in a rule's text. */
  record RuleSearch(Optional<String> name, Optional<String> q) {}

  record RuleInForce(
      String name,
      String analysis,
      String place,
      boolean own,
      boolean on,
      long hits,
      String stopped,
      String text) {}

  record RuleList(String version, List<RuleInForce> rules, int total) {}

  record FactField(String name, String type) {}

  record RuleVocabulary(
      Map<String, List<FactField>> facts, List<FactField> verdictCalls, List<String> thresholds) {}

  List<Operation<?, ?>> all() {
    return List.of(
        Operation.get(
            "/rules",
            "The first 500 rules in force, the site's own first",
            RuleSearch.class,
            RuleList.class,
            (_, search) -> rules(search)),
        Operation.get(
            "/vocabulary",
            "The facts, fields and thresholds that a rule may name",
            Operation.Nothing.class,
            RuleVocabulary.class,
            (_, _) -> vocabulary()));
  }

  private RuleList rules(RuleSearch search) {
    CompiledRules inForce = folder.inForce();
    RuleBook book = inForce.book();
    List<String> words = List.of(search.q().orElse("").toLowerCase(Locale.ROOT).split("\\s+"));
    List<Rule> found =
        book.rules().stream()
            .filter(rule -> search.name().orElse(rule.id().name()).equals(rule.id().name()))
            .filter(rule ->
                words.stream()
                    .allMatch(
                        (rule.id().pack() + " " + rule.id().name() + " " + rule.text())
                                .toLowerCase(Locale.ROOT)
                            ::contains))
            .sorted(Comparator.comparing(rule -> !book.isSites(rule)))
            .toList();
    Map<String, String> counts = history.status();
    return new RuleList(
        inForce.version(),
        found.stream()
            .limit(MOST_RULES)
            .map(rule ->
                new RuleInForce(
                    rule.id().name(),
                    rule.id().pack(),
                    folder.relative(rule.place()),
                    book.isSites(rule),
                    book.isOn(rule),
                    Long.parseLong(counts.getOrDefault("hits." + rule.id().name(), "0")),
                    counts.getOrDefault("stopped." + rule.id().name(), ""),
                    rule.text()))
            .toList(),
        found.size());
  }

  private RuleVocabulary vocabulary() {
    Map<String, List<FactField>> facts = new TreeMap<>();
    FactTypes.all().forEach(type -> facts.put(type.getSimpleName(), fields(type)));
    return new RuleVocabulary(
        facts,
        fields(Decision.class),
        folder.inForce().book().thresholds().stream().map(Threshold::key).toList());
  }

  private static List<FactField> fields(Class<?> type) {
    return AllowList.methods(type).stream()
        .filter(method -> !Set.of("equals", "toString").contains(method.getName()))
        .map((Method method) ->
            new FactField(Members.nameOf(method), Types.words(method.getGenericReturnType())))
        .distinct()
        .toList();
  }
}
