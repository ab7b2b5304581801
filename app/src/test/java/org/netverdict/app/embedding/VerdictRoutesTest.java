package org.netverdict.app.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.netverdict.app.Cli;
import org.netverdict.core.Verdict;

class VerdictRoutesTest {
  @Test
  void anotherCamelApplicationGetsVerdictsForItsAlerts() throws Exception {
    List<Verdict> verdicts = new ArrayList<>();
    try (CamelContext camel = new DefaultCamelContext()) {
      camel.addRoutes(new VerdictRoutes());
      RouteBuilder.addRoutes(
          camel,
          routes ->
              routes
                  .from("direct:verdicts")
                  .process(exchange -> verdicts.add(exchange.getIn().getBody(Verdict.class))));
      camel.start();
      camel
          .createProducerTemplate()
          .sendBody(
              "direct:alerts",
              Files.readAllBytes(Cli.ROOT.resolve("sample-events/alert_fast.txt")));
    }
    assertThat(verdicts)
        .extracting(verdict -> verdict.outcome() + " " + verdict.subject())
        .contains("compromised 10.20.0.13");
  }

  @Test
  void theManualShowsThisCode() throws IOException {
    String source =
        Files.readString(
            Cli.ROOT.resolve("app/src/test/java/org/netverdict/app/embedding/VerdictRoutes.java"));
    assertThat(Cli.ROOT.resolve("docs/extending.md"))
        .content()
        .contains(source.substring(source.indexOf("public final class")));
  }
}
