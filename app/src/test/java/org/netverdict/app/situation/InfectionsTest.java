package org.netverdict.app.situation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;
import tools.jackson.databind.JsonNode;

class InfectionsTest {
  private static final String HEADER =
      "time,src,sport,dst,dport,signature,classification,priority\n";
  private static final String CHECK_IN =
      "2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET MALWARE Zorblax CnC"
          + " Checkin,trojan-activity,1\n";
  private static final String EXPLOIT =
      "2027-01-02T%s:00Z,%s,40000,10.0.0.5,80,Example exploit,attempted-admin,1\n";

  @TempDir Path folder;

  @Test
  void aCompromiseHasOneValueOneForecastAndNamesItsAssetAndEnds() throws IOException {
    Path config =
        write(
            "site.yaml",
            "assets: [{address: 10.0.0.0/28, name: desks, owner: sales, tags: [floor1]}]");

    JsonNode verdict = analyze(CHECK_IN, "--config", config).documents().getFirst();

    JsonNode evidence = verdict.at("/netverdict/evidence");
    assertThat(evidence.get("situation_value").asDouble()).isEqualTo(100);
    assertThat(evidence.get("forecast").findValues("compromised"))
        .hasSize(3)
        .allMatch(chance -> chance.asDouble() == 1);
    assertThat(evidence.at("/attackers/0").asString()).isEqualTo("198.51.100.9");
    assertThat(evidence.get("asset_owner").asString()).isEqualTo("sales");
    assertThat(verdict.at("/host/name").asString()).isEqualTo("desks");
    assertThat(verdict.at("/source/ip").asString()).isEqualTo("10.0.0.5");
    assertThat(verdict.at("/destination/ip").asString()).isEqualTo("198.51.100.9");
  }

  @Test
  void anExceptedPeerMovesNoState() throws IOException {
    Files.createDirectory(folder.resolve("rules"));
    write("rules/exceptions.yaml", "- {peer: 203.0.113.9, reason: our scanner}");
    String real = EXPLOIT.formatted("09:30", "203.0.113.7") + CHECK_IN;
    String scanner =
        EXPLOIT.formatted("08:00", "203.0.113.9")
            + "2027-01-02T09:00:00Z,10.0.0.5,50000,203.0.113.9,8834,Example"
            + " notice,misc-activity,3\n";

    Cli alone = analyze(real, "--rules", folder.resolve("rules"));

    assertThat(alone.verdicts())
        .containsExactly("situation attacked 10.0.0.5", "situation compromised 10.0.0.5");
    assertThat(alone.documents().getFirst().at("/source/ip").asString()).isEqualTo("203.0.113.7");
    assertThat(analyze(scanner + real, "--rules", folder.resolve("rules")).out())
        .isEqualTo(alone.out());
  }

  @Test
  void aSitesRuleSeesAHostWhoseStateDoesNotWorsen() throws IOException {
    Files.createDirectory(folder.resolve("rules"));
    write(
        "rules/own.drl",
        """
        rule "Attacked again"
        when
            $host : HostSituation(standing == "compromised", attackers contains "203.0.113.8")
        then
            verdicts.raise("again", $host);
        end
        """);

    Cli run =
        analyze(
            CHECK_IN
                + EXPLOIT.formatted("10:05", "203.0.113.7")
                + EXPLOIT.formatted("10:06", "203.0.113.8"),
            "--rules",
            folder.resolve("rules"));

    assertThat(run.verdicts()).contains("custom again 10.0.0.5");
  }

  @Test
  void aBeaconInTheFlowsStrengthensAWeakAlertWithTheSamePeer() throws IOException {
    StringBuilder flows = new StringBuilder();
    for (int call = 0; call < 180; call++) {
      Instant time = Instant.parse("2027-01-02T10:00:00Z").plusSeconds(60L * call);
      flows.append(
          """
          {"timestamp":"%s","event_type":"flow","src_ip":"10.0.0.5","src_port":%d,"dest_ip":"198.51.100.9","dest_port":8443,\
          "proto":"TCP","flow":{"pkts_toserver":6,"pkts_toclient":5,"bytes_toserver":900,"bytes_toclient":700},\
          "tcp":{"tcp_flags_ts":"1b","tcp_flags_tc":"1b"}}
          """
              .formatted(time, 40_000 + call));
    }
    Path eve = write("eve.json", flows.toString());
    String weak =
        CHECK_IN.replace(
            "ET MALWARE Zorblax CnC Checkin", "ET USER_AGENTS Suspicious User-Agent (x)");

    int same = worstSuspicion(analyze(weak, eve));

    assertThat(same)
        .isGreaterThan(worstSuspicion(analyze(weak)))
        .isGreaterThan(worstSuspicion(analyze(weak.replace("100.9", "100.10"), eve)));
  }

  @Test
  void inRealLogsTheInfectedHostsAreFlaggedAndNoOther() {
    Path data = Cli.reference("data/alerts");
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "model",
                "evaluate",
                "situation",
                "--json",
                "--option",
                "infected=" + data.resolve("index.tsv")));
    Stream.of(
            "infection-2020-05-08.eve",
            "infection-2026-02-28.log",
            "infection-2023-10-31.eve",
            "infection-2018-08-12.log",
            "azure-vm.log",
            "home-it.log",
            "testmyids.eve",
            "droplet.eve")
        .forEach(name -> arguments.add(data.resolve(name + ".gz")));

    Cli run = Cli.run(arguments.toArray());

    JsonNode flagged = run.documents().getFirst().at("/tables/4/rows/0");
    assertThat(flagged.toString()).isEqualTo("[\"compromised or suspected\",5,5,0,0]");
  }

  private static int worstSuspicion(Cli run) {
    return run.documents().stream()
        .filter(verdict -> verdict.at("/netverdict/outcome").asString().equals("suspected"))
        .mapToInt(verdict -> verdict.at("/event/severity").asInt())
        .max()
        .orElse(0);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Cli analyze(String rows, Object... more) throws IOException {
    Cli run =
        Cli.run(
            Stream.concat(
                    Stream.of("analyze", write("alerts.csv", HEADER + rows), "--out", "-"),
                    Stream.of(more))
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }
}
