package org.netverdict.rules.cases;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.merge.FiniteMerge;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleCompiler;
import org.netverdict.rules.RuleFiles;

/** One test case, read and checked. The site is null where the case gives none of its own. */
record Case(
    String file,
    String name,
    @Nullable Site site,
    Map<String, String> overrides,
    List<CaseInput> inputs,
    GivenFacts facts,
    List<Expectation> expectations,
    Optional<ExpectedActions> actions) {

  /** Reads the cases whose file or name the filter takes. The others' mistakes are not reported. */
  static List<Case> readAll(
      RuleFiles files, RuleCompiler compiler, Predicate<String> filter, Problems problems) {
    List<Case> cases = new ArrayList<>();
    for (String file : files.caseFiles()) {
      for (Node node : RuleCompiler.entries(compiler.tree(files, file, problems))) {
        Problems own = new Problems();
        Case read = read(node, files, file, own);
        if (filter.test(read.file()) || filter.test(read.name())) {
          cases.add(read);
          own.messages().forEach(message -> problems.add("", message));
        }
      }
    }
    return cases;
  }

  private static Case read(Node node, RuleFiles files, String file, Problems problems) {
    Section entry = new Section(node, files.folder(), problems);
    Map<String, String> overrides = new TreeMap<>();
    Section set = entry.section("set");
    set.keys().forEach(key -> set.text(key).ifPresent(value -> overrides.put(key, value)));
    List<Expectation> expectations = new ArrayList<>();
    for (String key : List.of("expect", "forbid")) {
      for (Node item : items(entry, key)) {
        Node map =
            item instanceof Node.Text
                ? new Node.Entries(item.place(), Map.of("outcome", item))
                : item;
        Section wanted = new Section(map, files.folder(), problems);
        expectations.add(Expectation.read(item.place(), wanted, key.equals("forbid")));
        wanted.rejectUnknownKeys();
      }
    }
    Optional<ExpectedActions> actions = ExpectedActions.read(node.place(), entry);
    if (expectations.isEmpty() && actions.isEmpty()) {
      entry.problem("expect", "this case checks nothing; give \"expect\" or \"forbid\"");
    }
    if (items(entry, "input").isEmpty() && items(entry, "facts").isEmpty()) {
      entry.problem("input", "a value is needed");
    }
    Case read =
        new Case(
            files.shown(file),
            entry.required("name", String::strip).orElse(""),
            entry.has("site") ? Site.from(entry.section("site")) : null,
            overrides,
            items(entry, "input").stream()
                .flatMap(part -> CaseInput.read(part, files, file, problems).stream())
                .toList(),
            new GivenFacts(entry.sections("facts")),
            expectations,
            actions);
    entry.rejectUnknownKeys();
    return read;
  }

  private static List<Node> items(Section entry, String key) {
    return entry
        .node(key)
        .map(node -> node instanceof Node.Items list ? list.items() : List.of(node))
        .orElse(List.of());
  }

  /** Runs the production pipeline from a blank state. Rejections and faults are failures. */
  List<Verdict> run(Site where, RuleSet rules, Map<String, Path> models, List<String> failures)
      throws IOException {
    State state = State.inMemory();
    List<AnalysisType> analyses = new ArrayList<>(List.of(facts));
    ServiceLoader.load(AnalysisType.class).forEach(analyses::add);
    Pipeline pipeline = new Pipeline(where, state, rules, models, analyses);
    FiniteMerge readers = new FiniteMerge(2048, Instant.now());
    for (CaseInput input : inputs) {
      readers.add(input.open(state.scope("files"), failures));
    }
    readers.add(events -> {
      events.addAll(facts.ticks());
      return false;
    });
    List<Verdict> verdicts = new ArrayList<>();
    Consumer<Results> take =
        results -> {
          verdicts.addAll(results.verdicts());
          results.faults().forEach(fault -> failures.add(fault.toString()));
        };
    readers.forEachBatch(batch -> take.accept(pipeline.accept(batch)));
    take.accept(pipeline.finish());
    return verdicts;
  }
}
