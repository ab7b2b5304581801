package org.netverdict.app.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.netverdict.app.Cli;

class ShippedCasesTest {
  @Test
  void everyShippedRuleHasACaseThatFiresItAndOneThatForbidsItAndAllPass() {
    Cli result = Cli.run("rules", "test", "--shipped");

    assertThat(result.err()).isEmpty();
    assertThat(result.out().lines().filter(line -> !line.startsWith("ok ")))
        .singleElement()
        .asString()
        .endsWith(" passed, 0 failed.");
  }
}
