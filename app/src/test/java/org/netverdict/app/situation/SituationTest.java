package org.netverdict.app.situation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import tools.jackson.databind.JsonNode;

class SituationTest {
  private static final String HEADER =
      "time,src,sport,dst,dport,signature,classification,priority\n";
  private static final String BEACON =
      "2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot,trojan-activity,1\n";
  private static final String PROBE =
      "2027-01-02T11:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example scan,attempted-recon,2\n";
  private static final Instant DDOS = Instant.parse("2000-03-07T16:26:15Z");
  private static final List<String> FELL =
      List.of("172.16.115.20", "172.16.112.10", "172.16.112.50");
  private static final List<String> HELD =
      List.of("172.16.114.10", "172.16.114.20", "172.16.114.30");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"snort", "realsecure"})
  void lldosShowsItsThreeCompromisedHostsBeforeTheFloodAndWarnsOfEach(String sensor) {
    Cli run =
        Cli.run(
            "analyze",
            Cli.reference("data/lldos/" + sensor + "-inside.csv"),
            Cli.reference("data/lldos/" + sensor + "-dmz.csv"),
            "--out",
            "-");

    Map<String, Instant> compromised = times(run, "compromised");
    assertThat(compromised).containsOnlyKeys(FELL);
    assertThat(times(run, "attacked").keySet()).containsAll(HELD);
    compromised.forEach((host, time) -> {
      assertThat(time).isBefore(DDOS);
      assertThat(times(run, "escalation_expected").get(host)).isBefore(time.minusSeconds(600));
    });
  }

  @Test
  void aVerdictNamesItsAlertsAttackersProbabilitiesAndForecast() throws IOException {
    String exploit =
        "2027-01-02T11:05:00Z,203.0.113.7,40000,10.0.0.5,80,Example exploit,attempted-admin,1\n";

    JsonNode verdict = analyze(PROBE + exploit).documents().get(1);

    JsonNode evidence = verdict.at("/netverdict/evidence");
    assertThat(verdict.at("/netverdict/outcome").asString()).isEqualTo("attacked");
    assertThat(verdict.path("threat").toString()).contains("Initial Access");
    assertThat(evidence.get("alerts").findValuesAsString("signature"))
        .containsExactly("Example exploit", "Example scan");
    assertThat(evidence.at("/attackers/0").asString()).isEqualTo("203.0.113.7");
    assertThat(evidence.at("/probabilities/attacked").asDouble()).isGreaterThan(0.5);
    assertThat(evidence.get("forecast").findValues("compromised")).hasSize(3);
  }

  @Test
  void aClearedHostEndsItsIncidentAndIsJudgedAfresh() throws IOException {
    Path state = folder.resolve("state");
    JsonNode compromised = analyze(BEACON, "--state", state).documents().get(0);

    Cli clear =
        Cli.run("situation", "clear", "10.0.0.5", "--state", state, "--reason", "reinstalled");
    Cli next =
        analyze(
            PROBE.replace("10.0.0.5", "10.0.0.6") + PROBE.replace("11:00", "11:30"),
            "--state",
            state);

    assertThat(clear.out()).contains("10.0.0.5 was compromised and is cleared");
    assertThat(next.verdicts())
        .containsExactly(
            "situation good 10.0.0.5", "situation probed 10.0.0.6", "situation probed 10.0.0.5");
    assertThat(next.documents().get(0).get("message").asString()).contains("reinstalled");
    assertThat(next.documents().get(0).at("/netverdict/incident"))
        .isEqualTo(compromised.at("/netverdict/incident"));
    assertThat(state.resolve("inbox")).isEmptyDirectory();
  }

  @Test
  void aMistypedHostIsNotCleared() throws IOException {
    Path state = folder.resolve("state");
    analyze(BEACON, "--state", state);

    Cli clear = Cli.run("situation", "clear", "10.0.0.50", "--state", state);

    assertThat(clear.status()).isEqualTo(2);
    assertThat(clear.err()).contains("knows no situation of 10.0.0.50");
  }

  @Test
  void savedStateChangesNoVerdict() throws IOException {
    List<String> lines = new ArrayList<>();
    Random random = new Random(4);
    List<String> kinds =
        List.of(
            "scan,attempted-recon,2",
            "notice,misc-activity,3",
            "odd,misc-attack,2",
            "exploit,attempted-admin,1");
    for (int i = 0; i < 1500; i++) {
      String outside = "203.0.113." + random.nextInt(3) + ",40000";
      String home = "10.0.0." + random.nextInt(30) + ",80";
      Instant time = Instant.parse("2027-01-02T00:00:00Z").plusSeconds(i * 200L);
      String ends =
          random.nextInt(60) == 0
              ? home.replace(",80", ",50000") + "," + outside.replace("40000", "4444")
              : outside + "," + home;
      lines.add(
          time
              + ","
              + ends
              + ","
              + kinds.get(random.nextInt(10) == 0 ? 3 : random.nextInt(3))
              + "\n");
      lines.add(time.plusSeconds(1) + ",192.0.2.1,40000,10.0.9.9,80," + kinds.get(3) + "\n");
    }
    Cli whole = analyze(String.join("", lines), "--all");

    StringBuilder parts = new StringBuilder();
    for (int from = 0; from < lines.size(); from += 1000) {
      parts.append(
          analyze(
                  String.join("", lines.subList(from, from + 1000)),
                  "--all",
                  "--state",
                  folder.resolve("state"))
              .out());
    }

    assertThat(whole.out()).contains("periodic_noise", "\"compromised\"");
    assertThat(parts.toString()).isEqualTo(whole.out());
  }

  private Cli analyze(String rows, Object... options) throws IOException {
    Path alerts = Files.writeString(folder.resolve("alerts.csv"), HEADER + rows);
    Cli run =
        Cli.run(
            Stream.concat(Stream.of("analyze", alerts, "--out", "-"), Stream.of(options))
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  private static Map<String, Instant> times(Cli run, String outcome) {
    return run.documents().stream()
        .filter(verdict -> verdict.at("/netverdict/outcome").asString().equals(outcome))
        .collect(
            Collectors.toMap(
                verdict -> verdict.at("/netverdict/subject").asString(),
                verdict -> Instant.parse(verdict.get("@timestamp").asString())));
  }
}
