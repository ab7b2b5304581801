package org.netverdict.rules;

import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.config.Problems;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.playbook.Playbook;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.ThreatLists;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.rules.engine.ActiveRule;
import org.netverdict.rules.engine.PhaseRules;
import org.netverdict.rules.lang.Rule;

/** The rules in force, with what the workbench needs to know of them. */
public final class CompiledRules implements RuleSet {
  /** The pack of a site's own rules. */
  public static final String CUSTOM = "custom";

  private static final Set<String> CORRELATING = Set.of("correlation", CUSTOM);

  private static final int BATCH_RULES = 20;

  private final String version;
  private final RuleBook book;
  private final PhaseRules preparing;
  private final PhaseRules deciding;
  private final PhaseRules correlating;
  private final AtomicLongArray exemptionUses;
  private final ExceptionIndex exceptions;
  private final ExceptionIndex alertExceptions;
  private final Set<Class<?>> siteTypes = new HashSet<>();

  CompiledRules(String version, RuleBook book) {
    this.version = version;
    this.book = book;
    this.exemptionUses = new AtomicLongArray(book.exemptions().size());
    List<Rule> rules = book.rules().stream().filter(book::isOn).toList();
    this.exceptions = new ExceptionIndex(book.exemptions(), _ -> true);
    this.alertExceptions = new ExceptionIndex(book.exemptions(), Exemption::concernsAlerts);
    rules.stream()
        .filter(book::isSites)
        .flatMap(rule -> rule.patterns().stream())
        .forEach(pattern -> siteTypes.add(pattern.type()));
    this.preparing =
        stage(
            rules.stream()
                .filter(Rule::prepare)
                .sorted(Comparator.comparing(rule -> !book.isSites(rule))));
    this.deciding =
        stage(
            rules.stream()
                .filter(rule -> !rule.prepare() && !CORRELATING.contains(rule.id().pack())));
    this.correlating =
        stage(
            rules.stream()
                .filter(rule -> !rule.prepare() && CORRELATING.contains(rule.id().pack())));
  }

  /** Many rules of a site are compiled in batches by name, so that an edit recompiles only one. */
  private PhaseRules stage(Stream<Rule> chosen) {
    List<Rule> rules = chosen.toList();
    int batches = Math.max(1, Integer.highestOneBit(rules.size() / BATCH_RULES));
    return new PhaseRules(
        rules,
        rule ->
            rule.id().pack()
                + (isBatched(rule) ? Math.floorMod(rule.id().name().hashCode(), batches) : ""),
        book.vocabulary());
  }

  private static boolean isBatched(Rule rule) {
    return !rule.prepare() && rule.id().pack().equals(CUSTOM);
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public Thresholds thresholds() {
    return book.vocabulary().thresholds();
  }

  @Override
  public boolean uses(Phase phase, Class<?> factType) {
    return (phase == Phase.DECIDE ? deciding : correlating).uses(factType);
  }

  @Override
  public boolean wants(Fact fact) {
    return deciding.wants(fact) || correlating.wants(fact);
  }

  @Override
  public LongPredicate wanted(Class<? extends Fact> type, String field) {
    return deciding.wanted(type, field).or(correlating.wanted(type, field));
  }

  @Override
  public double[] floors(Class<? extends Fact> type, List<String> fieldEndings) {
    double[] floors = new double[fieldEndings.size()];
    Arrays.fill(floors, Double.POSITIVE_INFINITY);
    deciding.lowerFloors(type, fieldEndings, floors);
    correlating.lowerFloors(type, fieldEndings, floors);
    return floors;
  }

  @Override
  public void prepare(List<?> items, Step step) {
    preparing.fire(items, step);
  }

  @Override
  public List<Decision> fire(Phase phase, List<Fact> facts, Step step) {
    return (phase == Phase.DECIDE ? deciding : correlating).fire(facts, step);
  }

  @Override
  public Optional<String> exception(Decision decision) {
    return exceptions.isEmpty()
        ? Optional.empty()
        : use(exceptions.first(Exemption.Target.of(decision)));
  }

  @Override
  public boolean excepts(
      String analysis, Instant time, Address host, @Nullable Address peer, Signature signature) {
    if (alertExceptions.isEmpty()) {
      return false;
    }
    List<Address> peers = peer == null ? List.of() : List.of(peer);
    Exemption.Target alert =
        new Exemption.Target(
            analysis, null, null, time, Subject.of(host), () -> peers, () -> List.of(signature));
    return use(alertExceptions.first(alert)).isPresent();
  }

  private Optional<String> use(int exception) {
    if (exception < 0) {
      return Optional.empty();
    }
    exemptionUses.incrementAndGet(exception);
    return Optional.of(book.exemptions().get(exception).reason());
  }

  @Override
  public List<Playbook> playbooks() {
    return book.playbooks();
  }

  @Override
  public ThreatLists threats() {
    return book.vocabulary().lists().threats();
  }

  @Override
  public boolean usedBySite(Class<?> factType) {
    return !siteTypes.isEmpty()
        && siteTypes.stream().anyMatch(type -> type.isAssignableFrom(factType));
  }

  @Override
  public List<String> passedOver() {
    return book.passedOver();
  }

  public RuleBook book() {
    return book;
  }

  /** Returns the rules that are switched on. */
  public List<ActiveRule> active() {
    return stages().flatMap(stage -> stage.rules().stream()).toList();
  }

  /** Returns how many decisions the book's exception of that index has hidden. */
  public long exemptionUses(int index) {
    return exemptionUses.get(index);
  }

  /** Loads every rule now, so that no step of a service has to wait for Drools. */
  public CompiledRules loaded() {
    compile(rule -> true);
    stages().forEach(PhaseRules::load);
    return this;
  }

  /** Forgets the hits and uses that test cases caused. */
  void resetCounts() {
    active().forEach(ActiveRule::reset);
    IntStream.range(0, exemptionUses.length()).forEach(index -> exemptionUses.set(index, 0));
  }

  /**
   * Compiles the site's rules or, of very many, the batch of the first, which has their functions.
   */
  void compileSites() {
    List<Rule> own =
        book.rules().stream()
            .filter(
                rule -> book.isSites(rule) && book.isOn(rule) && rule.then() instanceof Rule.Java)
            .toList();
    compile(rule ->
        book.isSites(rule) && (own.size() <= 2 * BATCH_RULES || rule.id().equals(own.get(0).id())));
  }

  /** Compiles the chosen rules now and not at their first fact, or throws {@link UserError}. */
  public void compile(Predicate<Rule> chosen) {
    Problems problems = new Problems();
    stages().forEach(stage -> stage.compile(chosen, problems));
    problems.throwIfAny();
  }

  private Stream<PhaseRules> stages() {
    return Stream.of(preparing, deciding, correlating);
  }
}
