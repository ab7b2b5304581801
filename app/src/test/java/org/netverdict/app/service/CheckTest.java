package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import org.netverdict.app.output.StubServer;

class CheckTest {
  @TempDir Path folder;

  private Cli check(String settings, String... more) throws IOException {
    Path file = Files.writeString(folder.resolve("netverdict.yaml"), settings);
    return Cli.run(Stream.concat(Stream.of("check", "--config", file), Stream.of(more)).toArray());
  }

  @Test
  void whatInitWritesIsValidAndIsNeverOverwritten() {
    assertThat(Cli.run("init", folder).status()).isZero();

    Cli checked = Cli.run("check", "--connect", "--config", folder.resolve("netverdict.yaml"));

    assertThat(checked.status()).as(checked.err()).isZero();
    assertThat(folder.resolve("state")).doesNotExist();
    assertThat(Cli.run("init", folder).err()).contains("exists already");
  }

  @Test
  void everyMistakeIsListedAtOnceWithItsLine() throws IOException {
    Cli checked =
        check(
            """
            stat: state
            inputs:
              ids: {file: a.log, timzone: UTC}
              flows: {udp: "127.0.0.1:99999"}
              web: {http: "0.0.0.0:8651"}
              bus: {kafak: "127.0.0.1:9092", topic: ids}
              both: {file: a.log, udp: 2055}
              tls: {tcp: 6514, certificate: missing.pem, key: missing.pem}
              odd: {file: b.log, format: snrot}
            outputs:
              local: {file: v.ndjson, min_severity: urgent, analyses: [helth]}
              own: {routes: missing.yaml}
            """);

    assertThat(checked.status()).isEqualTo(2);
    assertThat(checked.err())
        .contains(
            "netverdict.yaml:1: unknown key \"stat\"; did you mean \"state\"?",
            "netverdict.yaml:3: unknown key \"timzone\" in inputs.ids; did you mean \"timezone\"?",
            "netverdict.yaml:4: inputs.flows.udp: expected a port",
            "netverdict.yaml:5: inputs.web.http: 0.0.0.0:8651 can be reached from other hosts",
            "netverdict.yaml:6: unknown key \"kafak\" in inputs.bus; did you mean \"kafka\"?",
            "netverdict.yaml:7: inputs.both: has file and udp",
            "netverdict.yaml:8: inputs.tls.certificate: cannot be read",
            "netverdict.yaml:9: inputs.odd.format: unknown format \"snrot\"; did you mean"
                + " \"snort\"?",
            "netverdict.yaml:11: outputs.local.min_severity: expected one of",
            "did you mean \"health\"?",
            "netverdict.yaml:12: outputs.own.routes: cannot read")
        .doesNotContain("\"topic\"");
  }

  @Test
  void twoInputsMayNotShareAPortNorTwoOutputsAFile() throws IOException {
    Cli checked =
        check(
            """
            http: 8650
            inputs:
              web: {http: 8650}
              one: {file: a.log}
              two: {file: ./a.log}
            outputs:
              first: {file: v.ndjson}
              second: {file: v.ndjson}
            """);

    assertThat(checked.err().lines()).hasSize(3).allMatch(line -> line.contains("is also used by"));
  }

  @Test
  void connectSaysWhatItTriedAndOnlySendTestSendsAnything() throws IOException {
    try (StubServer server = new StubServer(null, _ -> "200")) {
      String settings =
          "outputs: {chat: {webhook: '%s', outcomes: [attack, comprimised]}, local: {file: v.ndjson}}"
              .formatted(server.url());

      Cli connected = check(settings, "--connect");
      assertThat(connected.out())
          .contains(
              "accepts connections; no request was made. To send a message, add --send-test chat.");
      assertThat(connected.err().lines())
          .containsExactly(
              "netverdict: output chat: no rule names the outcome \"comprimised\"; did you mean"
                  + " \"compromised\"?");
      assertThat(server.requests).isEmpty();

      assertThat(check(settings, "--send-test").out())
          .contains("Output chat: a test verdict was sent.");
      assertThat(server.requests)
          .singleElement()
          .extracting(StubServer.Request::body)
          .asString()
          .contains("\"outcome\":\"test\"");
      assertThat(folder.resolve("v.ndjson")).doesNotExist();
    }
  }

  @Test
  void connectNamesAnOutputThatIsDownAndShowsNoSecret() throws IOException {
    Cli checked =
        check(
            "outputs: {elastic: {elasticsearch: \"http://127.0.0.1:%d\", api_key: c2VzYW1l}}"
                .formatted(LocalServer.freePort()),
            "--connect");

    assertThat(checked.status()).isEqualTo(2);
    assertThat(checked.err()).contains("output elastic").doesNotContain("c2VzYW1l");
  }
}
