package org.netverdict.connectors.sensor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.Read;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.IdsAlert.Direction;
import org.netverdict.core.event.RuleMetadata;
import org.netverdict.core.event.Signature;

class SensorDetailsTest {
  private static final String FAST =
      "09/05-16:05:26.000000 [**] [1:7:2] Bot [**] [Priority: 1] {TCP} 10.0.0.5:4000 ->"
          + " 192.0.2.7:80\n";
  private static final String EVE =
      """
      {"timestamp":"2024-09-05T16:05:26.000000+0000","event_type":"alert","src_ip":"192.0.2.7",\
      "src_port":80,"dest_ip":"10.0.0.5","dest_port":4000,"proto":"TCP",%s\
      "alert":{"signature_id":7,"signature":"Bot","severity":1%s}}\
      """;
  private static final String WAZUH =
      """
      {"timestamp":"2024-09-05T16:05:30.000+0000",%s"agent":{"id":"004","ip":"10.0.0.3"},\
      "manager":{"name":"m"},%s}
      """;
  private static final String ECHO =
      "\"rule\":{\"level\":3,\"description\":\"IDS event.\",\"id\":\"20101\"},";

  @Test
  void eveGivesDirectionTargetAndMetadata() {
    IdsAlert alert =
        Read.of(
                EVE.formatted(
                    "\"direction\":\"to_client\",",
                    """
                    ,"target":{"ip":"10.0.0.5"},"metadata":{"signature_severity":["Major"],"confidence":["Low"],\
                    "attack_target":["Client_Endpoint"],"malware_family":["Acme"],\
                    "mitre_tactic_name":["Command_And_Control"],"mitre_technique_id":["T1071"]}\
                    """))
            .only(IdsAlert.class);

    assertThat(alert.direction()).isEqualTo(Direction.TO_CLIENT);
    assertThat(alert.signature().metadata())
        .isEqualTo(
            new RuleMetadata(
                "major",
                "low",
                "Client_Endpoint",
                "Acme",
                "Command and Control",
                "T1071",
                "destination",
                "",
                Direction.UNKNOWN));
  }

  @Test
  void theFlowsOwnSourceGivesTheDirectionToo() {
    String line = EVE.formatted("\"flow\":{\"src_ip\":\"10.0.0.5\",\"src_port\":4000},", "");

    assertThat(Read.of(line).only(IdsAlert.class).direction()).isEqualTo(Direction.TO_CLIENT);
  }

  @Test
  void ruleFilesGiveABareLineItsClassAndMetadata(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("empty.rules"), "# nothing yet\n");
    Files.writeString(
        folder.resolve("local.rules"),
        """
        alert tcp any any -> any any (msg:"Other"; sid:6;)
        # alert http [$HOME_NET, 10.1.1.1] any -> !$HOME_NET any (msg:"Bot\\; one"; \\
            flow:established,to_server; content:"sid:9\\;"; classtype:trojan-activity;
            metadata:malware_family Acme, confidence High; metadata:signature_severity Major;
            target:src_ip; sid:7; rev:2;)
        """);

    Signature signature = Read.of(FAST, "rule_maps=" + folder).only(IdsAlert.class).signature();

    assertThat(signature)
        .isEqualTo(
            new Signature(
                1,
                7,
                2,
                "Bot",
                "trojan-activity",
                1,
                new RuleMetadata(
                    "major", "high", "", "Acme", "", "", "source", "source", Direction.TO_SERVER)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "path ..\\.. in C:\\Windows",
        "agent \"x\" seen",
        "C:\\temp\\new",
        "ends in \\",
        "a \", b",
        "odd \" quote"
      })
  void snort3WritesItsMessageUnescaped(String message) {
    String line =
        "{ \"seconds\" : 1725552326, \"sid\" : 2, \"msg\" : \""
            + message
            + "\", \"dst_addr\" : \"10.0.0.5\" }\n";

    assertThat(Read.of(line + line).clean().all(IdsAlert.class))
        .extracting(alert -> alert.signature().name())
        .containsExactly(message, message);
  }

  @ParameterizedTest
  @ValueSource(chars = {0x01, 0xe9, 0xff})
  void aStrayByteAnywhereInALineDoesNotCostItsAlert(char stray) {
    for (String line : List.of(FAST.strip(), EVE.formatted("", ""))) {
      int misread = 0;
      for (int at = 0; at <= line.length(); at++) {
        String damaged = line + "\n" + line.substring(0, at) + stray + line.substring(at) + "\n";
        List<IdsAlert> alerts = Read.of(damaged.getBytes(ISO_8859_1)).all(IdsAlert.class);
        misread +=
            alerts.size() == 2 && Read.brief(alerts.get(1)).equals(Read.brief(alerts.get(0)))
                ? 0
                : 1;
      }
      assertThat(misread).as(line).isZero();
    }
  }

  @Test
  void summariesOfRepeatsStandForABoundedNumberOfAlerts() {
    String line =
        "Sep  5 16:05:26 ids snort: message repeated 10000 times: [ [1:7:2] Probe [Priority: 3]"
            + " {UDP} 10.0.0.1:5 -> 10.0.0.2:6]\n";

    Read read = Read.of(line.repeat(700));

    assertThat(read.events().size()).isBetween(100_000, 100_000 + 700 * line.length());
    assertThat(read.rejections()).hasSize(690).allMatch(text -> text.contains("limit of 100,000"));
  }

  @Test
  void anUnknownActionIsNamed() {
    Read read = Read.of(EVE.formatted("", ",\"action\":\"tarpit\""));

    assertThat(read.only(IdsAlert.class).blocked()).isFalse();
    assertThat(read.assumptions()).contains("the action \"tarpit\" is not known");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "09/28 01/01 09/28 09/29",
        "09/28 09/29 01/01 01/01",
        "09/28 12/25 09/29",
        "01/01 09/28 09/29"
      })
  void aStrayDateMovesNoOtherLineToAnotherYear(String days) {
    String log =
        Stream.of(days.split(" "))
            .map(day -> day + FAST.substring(5))
            .collect(Collectors.joining());

    assertThat(Read.of(log).clean().times())
        .filteredOn(time -> time.contains("-09-"))
        .hasSizeGreaterThan(1)
        .allMatch(time -> time.startsWith("2024"));
  }

  @Test
  void wazuhsAlertOnASensorsIsReadAsTheSensors() {
    String eve = EVE.formatted("", "").replace(":80,", ":\"80\",");
    Read read =
        Read.of(
                WAZUH.formatted(ECHO, "\"data\":" + eve)
                    + WAZUH.formatted(ECHO, "\"full_log\":\"" + FAST.strip() + "\""))
            .clean();

    assertThat(read.format()).isEqualTo("wazuh");
    assertThat(read.all(IdsAlert.class))
        .extracting(Read::brief)
        .containsExactly(
            "1:7:0 tcp 192.0.2.7 80 10.0.0.5 4000", "1:7:2 tcp 10.0.0.5 4000 192.0.2.7 80");
  }

  @Test
  void wazuhsOwnAlertGoesToTheAgentsHost() {
    String rule =
        "\"rule\":{\"level\":10,\"description\":\"sshd: brute"
            + " force\",\"id\":\"5712\",\"mitre\":{\"tactic\":[\"Credential Access\"]}},";
    String quoting =
        "\"full_log\":\"Sep  5 16:05:26 h sshd[1]: Invalid user [1:7:2] x {TCP} 10.0.0.9:1 ->"
            + " 192.0.2.1:2\",";
    Read read =
        Read.of(
            WAZUH.formatted(rule, quoting + "\"data\":{\"srcip\":\"192.0.2.7\",\"srcport\":\"-\"}")
                + WAZUH.formatted("", "\"full_log\":\"up\""));

    IdsAlert alert = read.only(IdsAlert.class);
    assertThat(Read.brief(alert)).startsWith("0:5712:0").endsWith("192.0.2.7 -1 10.0.0.3 -1");
    assertThat(alert.signature().metadata().tactic()).isEqualTo("Credential Access");
    assertThat(read.reading().skipped()).containsEntry("Wazuh archive record", 1L);
  }

  @Test
  void wazuhsArchiveHoldsSensorsLinesAmongOthers() {
    Read read =
        Read.of(
                "2024 Sep 05 16:05:27 fw->10.0.0.1 Sep  5 16:05:26 fw suricata[4]: "
                    + EVE.formatted("", "")
                    + "\n"
                    + "2024 Sep 05 16:05:27 (web) any->netstat listening ports ossec: output:"
                    + " 'netstat':\n"
                    + "tcp 0.0.0.0:22\n"
                    + "2024 Sep 05 16:05:28 (ids one) any->C:\\Snort logs\\alert.ids "
                    + FAST)
            .clean();

    assertThat(read.format()).isEqualTo("wazuh");
    assertThat(read.events()).hasSize(2);
    assertThat(read.reading().skipped()).containsEntry("Wazuh archive line", 2L);
  }
}
