package org.netverdict.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Address;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.config.Problems;
import org.netverdict.core.facts.AlertCounts;
import org.netverdict.core.facts.AlertGroup;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.facts.SignatureGroup;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.rules.RuleCompiler;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.lang.DrlReader;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.Vocabulary;

/**
 * The index and the evaluator stand in front of Drools, and a wrong "no" from them loses a verdict
 * without a word. Here Drools alone, given every fact, is the judge. More seeds: -Drule.seeds=N.
 */
class PatternIndexTest {
  private static final List<String> COUNTS = List.of("LastMinute", "LastFiveMinutes", "LastHour");

  private final List<String> faults = new ArrayList<>();
  private final Step step = new RecordingStep(faults);
  private Vocabulary vocabulary;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("rule.seeds", 2));
  }

  @BeforeEach
  void thresholdsDifferByNetwork() {
    byte[] local = "networks: {10.0.0.0/24: {scan: {min_terminals: 1}}}".getBytes(UTF_8);
    vocabulary =
        new RuleCompiler(new YamlReader(), Site.DEFAULT)
            .compileFiles(RuleFiles.of("site", Map.of("thresholds.yaml", local)), Map.of())
            .book()
            .vocabulary();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rulesGiveWhatDroolsAloneGives(int seed) {
    RandomRules random = new RandomRules(seed);
    List<Rule> rules = rules(random, 60, true);
    PhaseRules indexed = phase(rules);
    DroolsAlone drools = new DroolsAlone(rules);
    int raised = 0;
    // Few facts leave most rules asleep, which is where a wrong "no" would show.
    for (int size : List.of(1, 1, 1, 2, 2, 2, 3, 3, 3, 5, 5, 8, 8, 13, 21, 34)) {
      List<Fact> facts = Stream.generate(random::fact).limit(size).toList();
      List<String> expected = words(drools.fire(facts), rules);
      assertThat(words(indexed.fire(facts, step), rules))
          .containsExactlyInAnyOrderElementsOf(expected);
      raised += expected.size();
    }
    assertThat(faults).isEmpty();
    assertThat(raised).isGreaterThan(100);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyShortcutAgreesWithDroolsOnEachFact(int seed) {
    RandomRules random = new RandomRules(-seed);
    List<Rule> rules = rules(random, 150, false);
    List<Fact> facts = Stream.generate(random::fact).limit(600).toList();
    List<Decision> decisions = new DroolsAlone(rules).fire(facts);
    assertThat(faults).isEmpty();
    assertThat(decisions).hasSizeBetween(1000, 12_000);
    for (Rule rule : rules) {
      Set<Fact> matched = Collections.newSetFromMap(new IdentityHashMap<>());
      decisions.stream()
          .filter(each -> each.rule().equals(rule.id()))
          .forEach(each -> matched.add(each.fact()));
      PhaseRules alone = phase(List.of(rule));
      for (Fact fact : facts) {
        // Tables never reach Drools, so a wrong "yes" counts too.
        assertThat(alone.wants(fact))
            .as("%s on %s", rule.text(), fact)
            .isEqualTo(matched.contains(fact));
      }
      matched.forEach(
          fact -> assertThat(isKept(alone, fact)).as("%s on %s", rule.text(), fact).isTrue());
    }
  }

  /** Tells whether the alert groups would bother to make the fact. */
  private static boolean isKept(PhaseRules rules, Fact fact) {
    if (!(fact instanceof AlertCounts group)) {
      return true;
    }
    double[] least = new double[COUNTS.size()];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    rules.lowerFloors(fact.getClass(), COUNTS, least);
    boolean reached =
        group.evidence().entrySet().stream()
            .anyMatch(count ->
                IntStream.range(0, least.length)
                    .anyMatch(span ->
                        count
                                .getKey()
                                .replace("_", "")
                                .endsWith(COUNTS.get(span).toLowerCase(Locale.ROOT))
                            && (int) count.getValue() >= least[span]));
    return reached
        && switch (fact) {
          case AlertGroup port ->
              rules.wanted(AlertGroup.class, "destinationPort").test(port.destinationPort());
          case SignatureGroup one -> rules.wanted(SignatureGroup.class, "sid").test(one.sid());
          default -> true;
        };
  }

  private List<Rule> rules(RandomRules random, int count, boolean joined) {
    String text =
        IntStream.range(0, count)
            .mapToObj(n ->
                "rule \"%d\" when %s then verdicts.raise('hit', $a); end\n"
                    .formatted(n, random.when(joined)))
            .collect(Collectors.joining());
    Problems problems = new Problems();
    List<Rule> rules =
        new DrlReader("custom", vocabulary, Map.of(), problems).read(Map.of("a.drl", text));
    assertThat(problems.messages()).isEmpty();
    return rules;
  }

  private PhaseRules phase(List<Rule> rules) {
    return new PhaseRules(rules, _ -> "", vocabulary);
  }

  private static List<String> words(List<Decision> decisions, List<Rule> rules) {
    return decisions.stream()
        .map(each -> rules.get(Integer.parseInt(each.rule().name())).text() + " on " + each.fact())
        .toList();
  }

  private final class DroolsAlone {
    private final List<ActiveRule> active = new ArrayList<>();
    private final RuleBatch batch;
    private long firings;

    DroolsAlone(List<Rule> rules) {
      rules.forEach(rule -> active.add(new ActiveRule(rule, active.size())));
      batch = new RuleBatch(active, vocabulary);
    }

    List<Decision> fire(List<Fact> facts) {
      Firing firing = new Firing(++firings, facts, step, vocabulary.thresholds());
      active.forEach(firing::wake);
      batch.load().fire(List.copyOf(facts), firing);
      return firing.decisions();
    }
  }

  private record RecordingStep(List<String> faults) implements Step {
    @Override
    public long second() {
      return 0;
    }

    @Override
    public boolean isLast() {
      return false;
    }

    @Override
    public RuleSet rules() {
      throw new UnsupportedOperationException();
    }

    @Override
    public HostProfile profile(Address address) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void chart(SeriesPoint point) {}

    @Override
    public void fault(String culprit, String subject, RuntimeException failure) {
      faults.add(culprit + ": " + failure);
    }
  }
}
