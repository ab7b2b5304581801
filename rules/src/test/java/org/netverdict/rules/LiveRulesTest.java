package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.netverdict.rules.RuleFixture.rule;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.UserError;
import org.netverdict.core.rule.RuleSet;

class LiveRulesTest {
  private static final String FIRST = rule("ssh", "$a : AlertGroup(destinationPort == 22)");
  private static final String CASE =
      """
      - name: One alert is enough
        facts: [{AlertGroup: {time: 2027-01-02T10:00:00Z, destination: 10.0.0.5, destinationPort: 22}}]
        expect: [ssh]
      """;

  private final BlockingQueue<Object> news = new LinkedBlockingQueue<>();

  @TempDir Path folder;
  @TempDir Path state;

  @Test
  void onlyAnEditThatPassesItsTestsGoesLiveAndRollbackUndoesIt() throws Exception {
    RuleFixture site = new RuleFixture(folder).file("tests/a.yaml", CASE).file("a.drl", FIRST);
    try (LiveRules live = start()) {
      String first = live.current().version();

      site.file("a.drl", FIRST.replace("22", "23"));
      assertThat(next()).asString().contains("a.yaml:3: expected a verdict", "One alert is enough");
      site.file("a.drl", FIRST.replace("Port", "Prt"));
      assertThat(next()).asString().contains("a.drl:3: ");
      assertThat(live.current().version()).isEqualTo(first);

      Path replaced = new RuleHistory(state).rollBack(folder);
      assertThat(next()).isSameAs(live.current());
      assertThat(replaced.resolve("a.drl")).content().contains("Prt");

      site.file("b.csv", "when destinationPort,outcome\n80,web");
      assertThat(((RuleSet) next()).version()).isNotEqualTo(first);
      new RuleHistory(state).rollBack(folder);
      assertThat(((RuleSet) next()).version()).isEqualTo(first);
      site.burst(0, 3, "10.0.0.5", 22).run(live.current());
    }

    assertThat(new RuleHistory(state).status()).containsEntry("hits.ssh", "3");
  }

  @Test
  void aStartOnBadRulesTakesTheLastGoodSetIfThereIsOne() throws Exception {
    RuleFixture site = new RuleFixture(folder).file("a.drl", "rule");
    assertThatThrownBy(this::start).isInstanceOf(UserError.class);
    site.file("a.drl", FIRST);
    new LiveRules(RuleFixture.COMPILER, folder, Map.of(), Map.of(), state).close();

    site.file("a.drl", "rule");
    try (LiveRules live = start()) {
      assertThat(next()).asString().contains("a.drl:1: ");
      assertThat(site.burst(0, 1, "10.0.0.5", 22).run(live.current()).verdicts()).hasSize(1);
    }
  }

  private LiveRules start() {
    LiveRules live = new LiveRules(RuleFixture.COMPILER, folder, Map.of(), Map.of(), state);
    live.watch(news::add, news::add);
    return live;
  }

  private Object next() throws InterruptedException {
    return news.poll(2, TimeUnit.MINUTES);
  }
}
