package org.netverdict.routes.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Output;

class SiteRoutesTest {
  @TempDir Path folder;
  private final Problems problems = new Problems();

  private Output configure(String step) throws IOException {
    Files.writeString(
        folder.resolve("routes.yaml"),
        "- from:\n    uri: direct:verdicts\n    steps:\n      - " + step + "\n");
    Node settings = new Node.Entries("", Map.of("routes", new Node.Text("", "routes.yaml")));
    return new SiteRoutes(verdict -> "{\"id\":" + verdict.id() + "}")
        .configure(new Section(settings, folder, problems));
  }

  @Test
  void aRouteCanPostOverHttpAndItsFailureShowsNoSecret() throws IOException {
    List<String> received = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            0,
            "/",
            exchange -> {
              String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
              received.add(
                  exchange.getRequestMethod()
                      + " "
                      + exchange.getRequestHeaders().getFirst("Content-Type")
                      + " "
                      + body);
              exchange.sendResponseHeaders(received.size() == 2 ? 500 : 204, -1);
              exchange.close();
            });
    server.start();
    List<Verdict> two = List.of(Verdicts.of(1, Severity.LOW), Verdicts.of(2, Severity.LOW));
    try (Output output =
        configure("to: http://127.0.0.1:" + server.getAddress().getPort() + "/sesame")) {
      assertThat(problems.messages()).isEmpty();
      assertThatThrownBy(() -> output.deliver(two))
          .hasMessageContaining("500")
          .hasMessageNotContaining("sesame");
      assertThat(output.deliver(two)).isEmpty();
    } finally {
      server.stop(0);
    }

    assertThat(received)
        .containsExactly(
            "POST application/json {\"id\":1}",
            "POST application/json {\"id\":2}",
            "POST application/json {\"id\":2}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "to: 'slack:alerts?token=sesame'",
        "toD: 'slack:${header.analysis}'",
        "wireTap: {uri: 'slack:alerts'}",
        "filter: {simple: '${header.severity} == high', steps: [{to: 'slack:alerts'}]}"
      })
  void aMissingComponentIsNamedBeforeAnythingRuns(String step) throws IOException {
    configure(step);

    assertThat(problems.messages())
        .singleElement()
        .asString()
        .contains("needs the Camel component \"slack\"")
        .doesNotContain("sesame");
  }

  @ParameterizedTest
  @ValueSource(strings = {"to: 'log:x?levl=INFO'", "setBody: {groovy: 'body'}"})
  void anUnknownOptionOrLanguageIsAMistakeToo(String step) throws IOException {
    configure(step);

    assertThat(problems.messages()).singleElement().asString().containsPattern("levl|groovy");
  }

  @Test
  void checkingARouteMakesNoFolder() throws IOException {
    configure("to: 'file:" + folder.resolve("out") + "'");

    assertThat(problems.messages()).isEmpty();
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
