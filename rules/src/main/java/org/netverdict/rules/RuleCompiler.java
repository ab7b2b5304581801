package org.netverdict.rules;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.SettingsReader;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.rules.engine.FirstEngine;

/** Makes a rule set of the shipped packs and a site's folder. */
public final class RuleCompiler {
  private final SettingsReader yaml;
  private final Site site;

  public RuleCompiler(SettingsReader yaml, Site site) {
    this.yaml = yaml;
    this.site = site;
  }

  /** Compiles, or throws {@link UserError} with every problem. */
  public RuleSet compile(@Nullable Path siteFolder, Map<String, String> overrides) {
    Problems problems = new Problems();
    RuleFiles packs = RuleFiles.shipped(false);
    RuleFiles own = siteFolder == null ? RuleFiles.NONE : RuleFiles.read(siteFolder);
    ThresholdReader reader = new ThresholdReader(site, problems);
    packs
        .endingIn("thresholds.yaml")
        .forEach(name -> reader.declare(section(packs, name, problems)));
    own.endingIn("thresholds.yaml").forEach(name -> reader.readSite(section(own, name, problems)));
    overrides.forEach(reader::override);
    problems.throwIfAny();
    ThresholdTable thresholds = reader.table();
    Map<Phase, List<FirstEngine>> engines =
        Map.of(Phase.DECIDE, new ArrayList<>(), Phase.CORRELATE, new ArrayList<>());
    Function<Phase, List<FirstEngine>> of = phase -> requireNonNull(engines.get(phase));
    for (String name : packs.endingIn(".drl")) {
      String pack = name.substring(0, name.indexOf('/'));
      of.apply(pack.equals("correlation") ? Phase.CORRELATE : Phase.DECIDE)
          .add(new FirstEngine(pack, packs.shown(name), packs.text(name), thresholds));
    }
    String version = Fingerprint.of(packs.fingerprint(), thresholds.fingerprint());
    return new RuleSet() {
      @Override
      public String version() {
        return version;
      }

      @Override
      public Thresholds thresholds() {
        return thresholds;
      }

      @Override
      public boolean uses(Phase phase, Class<?> factType) {
        return of.apply(phase).stream().anyMatch(engine -> engine.uses(factType));
      }

      @Override
      public void prepare(List<?> items, Step step) {
        of.apply(Phase.DECIDE).forEach(engine -> engine.fire(true, items));
      }

      @Override
      public List<Decision> fire(Phase phase, List<Fact> facts, Step step) {
        List<Decision> raised = new ArrayList<>();
        of.apply(phase).forEach(engine -> raised.addAll(engine.fire(false, facts)));
        return raised;
      }

      @Override
      public Optional<String> exception(Decision decision) {
        return Optional.empty();
      }
    };
  }

  private Section section(RuleFiles files, String name, Problems problems) {
    return new Section(
        yaml.read(files.shown(name), files.bytes(name), problems), files.folder(), problems);
  }
}
