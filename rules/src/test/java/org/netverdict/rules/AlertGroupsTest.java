package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.rules.RuleFixture.rule;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.groups.AlertGroupsType;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;

class AlertGroupsTest {
  private static final String SAY =
      "verdicts.raise(\"hit\", $a).message(\"{count_last_minute} {count_last_hour}"
          + " {peers_last_five_minutes} {peers_last_hour}\");";
  private static final String RULES =
      rule("port", "$a : AlertGroup(countLastMinute >= 9)", SAY)
          + rule("signature", "$a : SignatureGroup(sid in (1, 2), peersLastFiveMinutes > 14)", SAY)
          + rule("source", "$a : SourceGroup(countLastHour >= 60)", SAY);

  @TempDir Path folder;

  private RuleFixture random(String drl) {
    RuleFixture fixture = new RuleFixture(folder.resolve("rules")).file("a.drl", drl);
    Random random = new Random(1);
    for (int second = 0; second < 20_000; second += random.nextInt(3)) {
      fixture.alert(
          second,
          random.nextInt(4),
          "203.0.113." + random.nextInt(70),
          "10.0.0." + random.nextInt(8),
          random.nextInt(2));
    }
    return fixture;
  }

  @Test
  void groupsThatGetTheirWindowLateGiveTheSameVerdicts() {
    List<String> late = messages(random(RULES).run().verdicts());
    // Written as a sum, the bound is not recognised, and every group has a window from the start.
    List<String> always =
        messages(random(RULES.replaceAll("(>=?) (\\d+)", "$1 0 + $2")).run().verdicts());

    assertThat(late).hasSizeGreaterThan(100).isEqualTo(always);
  }

  @Test
  void restartsChangeNoVerdict() {
    RuleFixture fixture =
        random(RULES + rule("silent", "$a : SilentSignature(sid == 3, silentSeconds >= 180)"));
    CompiledRules rules = fixture.compile();
    List<Verdict> verdicts = new ArrayList<>();
    for (int from = 0; from < fixture.events.size(); from += 3001) {
      try (StateFolder storage = StateFolder.open(folder.resolve("state"))) {
        State state = State.on(storage);
        Pipeline pipeline =
            new Pipeline(Site.DEFAULT, state, rules, Map.of(), List.of(new AlertGroupsType()));
        verdicts.addAll(
            pipeline
                .accept(fixture.events.subList(from, Math.min(from + 3001, fixture.events.size())))
                .verdicts());
        verdicts.addAll(
            from + 3001 < fixture.events.size() ? List.of() : pipeline.finish().verdicts());
        state.save();
        storage.commit();
      }
    }

    assertThat(verdicts).isEqualTo(fixture.run(rules).verdicts());
  }

  @Test
  void aSlowGroupKeepsItsCountWhenAFloodPushesItsAlertsOutOfTheRecentOnes() {
    RuleFixture fixture =
        new RuleFixture(folder)
            .file(
                "a.drl",
                rule("slow", "$a : AlertGroup(destinationPort == 22, countLastHour >= 3)", SAY));
    fixture
        .alert(0, 1, "203.0.113.1", "10.0.0.5", 22)
        .alert(1, 1, "203.0.113.2", "10.0.0.5", 22)
        .alert(2, 1, "203.0.113.1", "10.0.0.6", 80);
    fixture.events.addAll(Collections.nCopies(1_100_000, fixture.events.get(2)));

    assertThat(fixture.alert(900, 1, "203.0.113.1", "10.0.0.5", 22).run().verdicts())
        .extracting(Verdict::message)
        .containsExactly("1 3 1 2");
  }

  private static List<String> messages(List<Verdict> verdicts) {
    return verdicts.stream()
        .map(verdict -> verdict.time() + verdict.rule() + verdict.subject() + verdict.message())
        .toList();
  }
}
