package org.netverdict.rules.cases;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Problems;
import org.netverdict.core.playbook.DryRun;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.Exemption;
import org.netverdict.rules.RuleCompiler;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.engine.ActiveRule;
import org.netverdict.rules.lang.Rule;

/** Runs the test cases of a folder, and keeps account of which rules they cover. */
public final class CaseRunner {
  /** How one case went. It passed if there are no failures. */
  public record Result(
      String file, String name, List<String> failures, List<Verdict> verdicts, Duration took) {}

  private record Setting(Site site, Map<String, String> overrides) {}

  private final RuleCompiler compiler;
  private final RuleFiles own;
  private final Map<String, String> overrides;
  private final Map<String, Path> models;
  private final CompiledRules rules;
  private final Map<Setting, CompiledRules> variants = new HashMap<>();
  private final Set<String> fired = new HashSet<>();
  private final List<Expectation> upheld = new ArrayList<>();

  /** Compiles a site's files, or throws {@link UserError}. */
  public CaseRunner(
      RuleCompiler compiler,
      RuleFiles own,
      Map<String, String> overrides,
      Map<String, Path> models) {
    this.compiler = compiler;
    this.own = own;
    this.overrides = overrides;
    this.models = models;
    this.rules = compiler.compileFiles(own, overrides);
    variants.put(new Setting(compiler.site(), Map.of()), rules);
  }

  public CompiledRules rules() {
    return rules;
  }

  /** Reads the cases without running them. Returns their number, or throws {@link UserError}. */
  public int check(RuleFiles holder) {
    return read(holder, name -> true).size();
  }

  /** Runs the cases whose file or name the filter takes. Throws if a case cannot be read. */
  public List<Result> run(RuleFiles holder, Predicate<String> filter) {
    return read(holder, filter).stream().map(this::run).toList();
  }

  /** Tells whether some case that has run made the rule give a verdict or prepare an item. */
  public boolean hasFired(Rule rule) {
    return fired.contains(rule.id().name());
  }

  /** Tells whether some case that has run forbids the rule, and rightly. */
  public boolean wasForbidden(Rule rule) {
    return upheld.stream().anyMatch(expectation -> expectation.forbids(rule));
  }

  /** A misspelt name under "forbid" would pass for ever, so names are checked. */
  private List<Case> read(RuleFiles holder, Predicate<String> filter) {
    Problems problems = new Problems();
    List<Case> cases = Case.readAll(holder, compiler, filter, problems);
    Set<String> names =
        rules.book().rules().stream().map(rule -> rule.id().name()).collect(Collectors.toSet());
    for (Case each : cases) {
      for (Expectation expectation : each.expectations()) {
        String rule = expectation.wanted().get("rule");
        if (rule != null && !names.contains(rule)) {
          problems.add(expectation.place(), Exemption.unknown("rule", rule, names));
        }
      }
    }
    problems.throwIfAny();
    return cases;
  }

  private Result run(Case test) {
    long start = System.nanoTime();
    List<String> failures = new ArrayList<>();
    List<Verdict> verdicts = new ArrayList<>();
    try {
      Site site = Objects.requireNonNullElse(test.site(), compiler.site());
      CompiledRules variant =
          variants.computeIfAbsent(new Setting(site, test.overrides()), this::compile);
      variant.active().forEach(ActiveRule::reset);
      verdicts.addAll(test.run(site, variant, models, failures));
      test.actions()
          .ifPresent(expected -> {
            DryRun playbooks = new DryRun(site, compiler.policy(), variant.playbooks());
            verdicts.forEach(playbooks::accept);
            failures.addAll(expected.check(playbooks.actions()));
          });
      Set<String> prepared = new HashSet<>();
      variant.active().stream()
          .filter(rule -> rule.rule().prepare() && rule.hits() > 0)
          .forEach(rule -> prepared.add(rule.rule().id().name()));
      fired.addAll(prepared);
      verdicts.forEach(verdict -> fired.add(verdict.rule()));
      for (Expectation expectation : test.expectations()) {
        expectation
            .check(verdicts, prepared)
            .ifPresentOrElse(failures::add, () -> upheld.add(expectation));
      }
    } catch (IOException | UserError e) {
      failures.add(String.valueOf(e.getMessage()));
    }
    return new Result(
        test.file(), test.name(), failures, verdicts, Duration.ofNanos(System.nanoTime() - start));
  }

  private CompiledRules compile(Setting setting) {
    Map<String, String> all = new LinkedHashMap<>(overrides);
    all.putAll(setting.overrides());
    return compiler.at(setting.site()).compileFiles(own, all);
  }
}
