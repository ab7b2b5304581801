package org.netverdict.app.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.rules.RuleCompiler;
import org.netverdict.rules.lang.Rule;

/** An analysis acts on some outcomes by name, and a site's copy of a rule must keep those. */
class OutcomeContractTest {
  private static final RuleCompiler COMPILER = new RuleCompiler(new YamlReader(), Site.DEFAULT);
  private static final List<Rule> SHIPPED = COMPILER.compile(null, Map.of()).book().rules();

  @TempDir Path folder;

  private Cli check(String name, String from, String to) throws IOException {
    Rule rule =
        SHIPPED.stream().filter(each -> each.id().name().equals(name)).findFirst().orElseThrow();
    Files.writeString(
        folder.resolve("copy.drl"), "\n" + rule.text().replace('"' + from + "\",", to + ","));
    return Cli.run("rules", "check", "--rules", folder);
  }

  @Test
  void everyOutcomeThatAnAnalysisActsOnIsRaisedByItsPack() {
    assertThat(ServiceLoader.load(AnalysisType.class))
        .allSatisfy(type ->
            assertThat(
                    SHIPPED.stream()
                        .filter(rule -> rule.id().pack().equals(type.name()))
                        .flatMap(rule -> rule.outcomes().stream())
                        .toList())
                .as(type.name())
                .containsAll(type.outcomes()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'fine'", "$scan.cell()"})
  void aRenamedOutcomeIsRefusedWithItsLine(String name) throws IOException {
    Cli run = check("Scan is normal", "normal", name);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err())
        .contains("copy.drl:2: ", "raises \"normal\", and the scan analysis acts on that name");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'normal'", "'degraded'", "$scan.answered() ? 'normal' : 'odd'"})
  void anOutcomeOfThePackIsAccepted(String name) throws IOException {
    assertThat(check("Scan is normal", "normal", name).status()).isZero();
  }

  @Test
  void anOutcomeThatNothingActsOnMayBeRenamed() throws IOException {
    assertThat(check("Silence proves nothing", "undetermined", "'silent'").status()).isZero();
  }
}
