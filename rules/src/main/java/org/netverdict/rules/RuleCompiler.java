package org.netverdict.rules;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.SettingsReader;
import org.netverdict.core.playbook.Playbook;
import org.netverdict.core.playbook.PlaybookReader;
import org.netverdict.core.playbook.ResponsePolicy;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.Vocabulary;

/**
 * Makes a rule set of the shipped packs and a site's folder. Every rule is checked at once; Drools
 * compiles a site's at once too, unless they are very many, and all others at their first fact.
 * Thread-safe.
 */
public final class RuleCompiler {
  private static final String THRESHOLDS = "thresholds";
  private static final String EXCEPTIONS = "exceptions";
  private static final String PLAYBOOKS = "playbooks";

  private final SettingsReader yaml;
  private final Site site;
  private final ResponsePolicy policy;
  private final Packs packs;

  public RuleCompiler(SettingsReader yaml, Site site) {
    this(yaml, site, ResponsePolicy.DEFAULT);
  }

  /** Makes a compiler that holds playbooks to what the configuration allows. */
  public RuleCompiler(SettingsReader yaml, Site site, ResponsePolicy policy) {
    this(yaml, site, policy, Packs.read(yaml));
  }

  private RuleCompiler(SettingsReader yaml, Site site, ResponsePolicy policy, Packs packs) {
    this.policy = policy;
    this.yaml = yaml;
    this.site = site;
    this.packs = packs;
  }

  /** Compiles, or throws {@link UserError} with every problem. */
  public CompiledRules compile(@Nullable Path siteFolder, Map<String, String> overrides) {
    return compileFiles(
        siteFolder == null ? RuleFiles.NONE : RuleFiles.read(siteFolder), overrides);
  }

  /** Compiles a folder as it was read, or throws {@link UserError} with every problem. */
  public CompiledRules compileFiles(RuleFiles folder, Map<String, String> overrides) {
    RuleFiles own = folder.withoutTests();
    Problems problems = new Problems();

    List<String> passedOver = UnusedFiles.find(own, problems);
    ThresholdReader reader = new ThresholdReader(packs.thresholds(), site, problems);
    settings(own, THRESHOLDS)
        .forEach(name ->
            reader.readSite(new Section(tree(own, name, problems), own.folder(), problems)));
    overrides.forEach(reader::override);
    ThresholdTable thresholds = reader.table();
    Vocabulary vocabulary = new Vocabulary(thresholds, AddressListReader.read(own, problems));

    List<Rule> rules = new ArrayList<>(packs.rules());
    List<Rule> siteRules =
        Packs.readRules(
                CompiledRules.CUSTOM, own, own.names(), vocabulary, packs.conditions(), problems)
            .rules();
    packs.checkSettings(siteRules, problems);
    overlay(rules, siteRules, problems);

    boolean allRead = problems.messages().isEmpty();
    Set<String> names = rules.stream().map(rule -> rule.id().name()).collect(Collectors.toSet());
    reader
        .disabled()
        .forEach((name, place) -> {
          if (allRead && !names.contains(name)) {
            problems.add(place, "disabled: " + Exemption.unknown("rule", name, names));
          }
        });
    RuleBook book =
        new RuleBook(
            rules,
            siteRules.stream().map(Rule::place).collect(Collectors.toSet()),
            reader.disabled().keySet(),
            exemptions(own, new ExceptionReader(rules, allRead, passedOver), problems),
            playbooks(own, rules, allRead, problems),
            thresholds.declared(),
            vocabulary,
            passedOver);
    problems.throwIfAny();
    CompiledRules compiled =
        new CompiledRules(
            Fingerprint.of(packs.fingerprint(), own.fingerprint(), thresholds.fingerprint()), book);
    compiled.compileSites();
    return compiled;
  }

  /** Returns a compiler for another site's networks, cells and assets. */
  public RuleCompiler at(Site other) {
    return new RuleCompiler(yaml, other, policy, packs);
  }

  public Site site() {
    return site;
  }

  public ResponsePolicy policy() {
    return policy;
  }

  public Node tree(RuleFiles files, String name, Problems problems) {
    return yaml.read(files.shown(name), files.bytes(name), problems);
  }

  private static List<String> settings(RuleFiles own, String kind) {
    return own.names().stream().filter(name -> name.matches("(?i)" + kind + "\\.ya?ml")).toList();
  }

  /** A site's DRL rule takes the place of a shipped one of the same name. */
  private void overlay(List<Rule> rules, List<Rule> siteRules, Problems problems) {
    Map<String, Integer> shipped = new HashMap<>();
    IntStream.range(0, rules.size())
        .forEach(index -> shipped.put(rules.get(index).id().name(), index));
    Map<String, Rule> seen = new HashMap<>();
    for (Rule rule : siteRules) {
      Rule namesake = seen.putIfAbsent(rule.id().name(), rule);
      Integer replaced = shipped.get(rule.id().name());
      if (namesake != null
          && (namesake.then() instanceof Rule.Java || rule.then() instanceof Rule.Java)) {
        problems.add(
            rule.place(),
            "the name "
                + Words.quoted(rule.id().name())
                + " is already used at "
                + namesake.place());
      } else if (replaced != null && rule.then() instanceof Rule.Java) {
        packs.checkOutcomes(rules.get(replaced), rule, problems);
        rules.set(replaced, rule.movedTo(rules.get(replaced).id().pack()));
      } else {
        rules.add(rule);
      }
    }
  }

  private List<Exemption> exemptions(RuleFiles own, ExceptionReader reader, Problems problems) {
    List<Exemption> exemptions = new ArrayList<>();
    for (String name : settings(own, EXCEPTIONS)) {
      for (Node entry : entries(tree(own, name, problems))) {
        exemptions.add(reader.read(entry.place(), new Section(entry, own.folder(), problems)));
      }
    }
    return exemptions;
  }

  /** Playbooks name rules and outcomes, so they are read only once all rules have been. */
  private List<Playbook> playbooks(
      RuleFiles own, List<Rule> rules, boolean allRead, Problems problems) {
    List<Playbook> playbooks = new ArrayList<>();
    for (String name : allRead ? settings(own, PLAYBOOKS) : List.<String>of()) {
      Set<String> analyses = new HashSet<>(Set.of(CompiledRules.CUSTOM));
      rules.forEach(rule -> analyses.add(rule.id().pack()));
      PlaybookReader reader =
          new PlaybookReader(
              policy,
              analyses,
              rules.stream().flatMap(rule -> rule.outcomes().stream()).collect(Collectors.toSet()),
              outcome -> rules.stream().anyMatch(rule -> rule.text().contains('"' + outcome + '"')),
              rules.stream().map(rule -> rule.id().name()).collect(Collectors.toSet()));
      entries(tree(own, name, problems))
          .forEach(entry -> playbooks.add(reader.read(new Section(entry, own.folder(), problems))));
    }
    return playbooks;
  }

  /** Returns the items of a file that is a list. One entry may stand alone. */
  public static List<Node> entries(Node file) {
    if (file instanceof Node.Items list) {
      return list.items();
    }
    boolean empty =
        file instanceof Node.Entries map
            ? map.entries().isEmpty()
            : ((Node.Text) file).value().isEmpty();
    return empty ? List.of() : List.of(file);
  }
}
