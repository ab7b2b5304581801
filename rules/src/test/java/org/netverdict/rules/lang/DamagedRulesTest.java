package org.netverdict.rules.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Site;
import org.netverdict.core.config.Problems;
import org.netverdict.rules.RuleBook;
import org.netverdict.rules.RuleCompiler;

class DamagedRulesTest {
  private static final RuleBook BOOK =
      new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(null, Map.of()).book();
  private static final String TABLE =
      """
      rule,when destinationPort,when countLastMinute >=,when destination,when home,when related,outcome,severity
      a,22|23,3,10.0.0.0/8,yes,10.0.0.1,x,high
      b,1..9,incidents.lapsed_seconds,!= 10.0.0.1,,,"y",
      """;

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  void damagedDrlGivesPlacedMistakesOrRulesThatCanBeWrittenOut() {
    List<String> texts =
        BOOK.rules().stream()
            .filter(rule -> rule.then() instanceof Rule.Java)
            .map(Rule::text)
            .toList();
    for (int n = 0; n < Integer.getInteger("rounds", 1000); n++) {
      String text =
          damage(texts.get(random.nextInt(texts.size())), texts.get(random.nextInt(texts.size())));
      Problems problems = new Problems();

      List<Rule> rules =
          new DrlReader("custom", BOOK.vocabulary(), Map.of(), problems)
              .read(Map.of("a.drl", text));

      assertThat(problems.messages())
          .as(text)
          .allMatch(message -> message.matches("a\\.drl:\\d+: (?!null).*"));
      assertThat(new Program(rules).drl().lines()).as(text).hasSize(1 + rules.size());
    }
  }

  @Test
  void aDamagedTableGivesPlacedMistakes() {
    for (int n = 0; n < Integer.getInteger("rounds", 1000); n++) {
      String text = damage(TABLE, TABLE);
      Problems problems = new Problems();

      new TableReader("custom", "a.csv", BOOK.vocabulary(), problems).read(text);

      assertThat(problems.messages())
          .as(text)
          .allMatch(message -> message.matches("a\\.csv:\\d+: (?!null).*"));
    }
  }

  /** Drops a word or symbol, or puts in one from the other text. */
  private String damage(String text, String donor) {
    List<String> pieces = new ArrayList<>(List.of(text.split("(?<=\\W)|(?=\\W)", -1)));
    String[] spare = donor.split("(?<=\\W)|(?=\\W)", -1);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      pieces.set(
          random.nextInt(pieces.size()),
          random.nextInt(3) == 0 ? "" : spare[random.nextInt(spare.length)]);
    }
    return String.join("", pieces);
  }
}
