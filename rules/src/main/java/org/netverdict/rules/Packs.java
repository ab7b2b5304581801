package org.netverdict.rules;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.SettingsReader;
import org.netverdict.core.rule.ThreatLists;
import org.netverdict.rules.lang.AddressLists;
import org.netverdict.rules.lang.DrlReader;
import org.netverdict.rules.lang.Expr;
import org.netverdict.rules.lang.NamedCondition;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.TableReader;
import org.netverdict.rules.lang.Vocabulary;

/** The shipped packs, read and checked. They are the same for every site. */
record Packs(
    Map<String, Threshold> thresholds,
    List<Rule> rules,
    Map<String, NamedCondition> conditions,
    String fingerprint) {
  /** One pack's rules, and the conditions that it names. */
  record Pack(List<Rule> rules, Map<String, NamedCondition> conditions) {}

  /** Reads them, or throws {@link UserError}. */
  static Packs read(SettingsReader yaml) {
    Problems problems = new Problems();
    RuleFiles files = RuleFiles.shipped().withoutTests();
    Map<String, Threshold> thresholds = new LinkedHashMap<>();
    for (String name :
        files.names().stream().filter(name -> name.endsWith("/thresholds.yaml")).toList()) {
      Section pack =
          new Section(
              yaml.read(files.shown(name), files.bytes(name), problems), files.folder(), problems);
      declare("", pack, thresholds);
      pack.rejectUnknownKeys();
    }
    Vocabulary vocabulary =
        new Vocabulary(
            new ThresholdTable(thresholds, Map.of(), Map.of()),
            new AddressLists(Map.of(), ThreatLists.NONE));
    List<Rule> rules = new ArrayList<>();
    Map<String, NamedCondition> conditions = new HashMap<>();
    files.names().stream()
        .collect(
            Collectors.groupingBy(
                name -> name.split("/", -1)[0], TreeMap::new, Collectors.toList()))
        .forEach((pack, names) -> {
          Pack read = readRules(pack, files, names, vocabulary, Map.of(), problems);
          rules.addAll(read.rules());
          read.conditions()
              .forEach((name, condition) -> {
                if (conditions.put(name, condition) != null) {
                  problems.add(pack, "another pack has a condition " + Words.quoted(name));
                }
              });
        });
    problems.throwIfAny();
    return new Packs(thresholds, rules, conditions, files.fingerprint());
  }

  /** Reads the DRL and the tables among the named files as one pack. */
  static Pack readRules(
      String pack,
      RuleFiles files,
      Collection<String> names,
      Vocabulary vocabulary,
      Map<String, NamedCondition> inherited,
      Problems problems) {
    Map<String, String> drl = new LinkedHashMap<>();
    List<Rule> rows = new ArrayList<>();
    for (String name : names) {
      if (name.matches("(?i)(?!lists/).*\\.drl")) {
        drl.put(files.shown(name), files.text(name, problems));
      } else if (name.matches("(?i)(?!lists/).*\\.csv")) {
        rows.addAll(
            new TableReader(pack, files.shown(name), vocabulary, problems)
                .read(files.text(name, problems)));
      }
    }
    DrlReader reader = new DrlReader(pack, vocabulary, inherited, problems);
    List<Rule> rules = new ArrayList<>(reader.read(drl));
    rules.addAll(rows);
    return new Pack(rules, reader.conditions());
  }

  /**
   * Reports a site's rule that replaces a shipped one and gives a name of its own to an outcome
   * that the analysis acts on.
   */
  void checkOutcomes(Rule shipped, Rule own, Problems problems) {
    String pack = shipped.id().pack();
    Set<String> known = new TreeSet<>();
    rules.stream()
        .filter(rule -> rule.id().pack().equals(pack))
        .forEach(rule -> known.addAll(rule.outcomes()));
    boolean staysInPack =
        own.outcomes().isEmpty()
            ? !own.text().contains("raise")
            : own.outcomes().stream().anyMatch(known::contains);
    if (staysInPack) {
      return;
    }
    ServiceLoader.load(AnalysisType.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(type -> type.name().equals(pack))
        .flatMap(type -> type.outcomes().stream())
        .filter(outcome ->
            shipped.outcomes().contains(outcome) && !own.text().contains('"' + outcome + '"'))
        .forEach(outcome ->
            problems.add(
                own.place(),
                "this takes the place of a shipped rule that raises \"%s\", and the %s analysis acts on that name; raise one of %s, and put your own words in the message"
                    .formatted(outcome, pack, String.join(", ", known))));
  }

  /**
   * Reports a site's row that sets a word which no rule knows, but which is close to a shipped one.
   */
  void checkSettings(List<Rule> siteRules, Problems problems) {
    Map<String, Set<String>> shipped = new HashMap<>();
    rules.forEach(rule ->
        settings(
            rule,
            (setter, word) -> shipped.computeIfAbsent(setter, _ -> new HashSet<>()).add(word)));
    for (Rule row : siteRules) {
      settings(
          row,
          (setter, word) ->
              Words.nearest(word, shipped.getOrDefault(setter, Set.of()))
                  .filter(near -> !near.equals(word))
                  .filter(near ->
                      Stream.concat(rules.stream(), siteRules.stream())
                          .noneMatch(rule -> rule.text().contains('"' + word + '"')))
                  .ifPresent(near ->
                      problems.add(
                          row.place(),
                          "no rule knows "
                              + Words.quoted(word)
                              + "; did you mean \""
                              + near
                              + "\"?")));
    }
  }

  private static void settings(Rule rule, BiConsumer<String, String> action) {
    for (Expr call :
        rule.prepare() && rule.then() instanceof Rule.Row row ? row.calls() : List.<Expr>of()) {
      if (call instanceof Expr.Call setter
          && setter.arguments().get(0) instanceof Expr.Literal literal
          && literal.value() instanceof String word) {
        action.accept(setter.method().toString(), word);
      }
    }
  }

  private static void declare(String prefix, Section group, Map<String, Threshold> declared) {
    for (String name : group.keys()) {
      Section entry = group.section(name);
      if (!entry.keys().contains("value")) {
        declare(prefix + name + ".", entry, declared);
        continue;
      }
      declared.put(
          prefix + name,
          new Threshold(
              prefix + name,
              entry.required("value", Threshold::number).orElse(0.0),
              entry.get("min", Threshold::number).orElse(-Double.MAX_VALUE),
              entry.get("max", Threshold::number).orElse(Double.MAX_VALUE),
              entry.required("about", String::strip).orElse("")));
    }
  }
}
