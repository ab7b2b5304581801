package org.netverdict.app.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.Cli;

/** A site's own rules and lists on flows and single alerts, through the commands. */
class TrafficRulesTest {
  private static final String FLOWS =
      """
      ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt
      2027-01-04 10:00:00,1,10.0.0.101,203.0.113.9,40000,443,TCP,.AP.SF,500,600000
      2027-01-04 10:00:00,1,203.0.113.9,10.0.0.101,443,40000,TCP,.AP.SF,250,13000
      2027-01-04 10:00:00,1,10.0.0.102,198.51.100.4,40000,443,TCP,.AP.SF,500,600000
      2027-01-04 10:40:00,1,10.0.0.101,203.0.113.9,40001,443,TCP,.AP.SF,500,600000
      2027-01-04 12:00:00,1,10.0.0.102,198.51.100.4,40001,443,TCP,.AP.SF,500,600000
      2027-01-04 12:00:00,0,198.51.100.4,10.0.0.103,40001,23,TCP,....S.,1,60
      """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private List<String> verdicts(Object... inputs) {
    Stream<Object> flags = Stream.of("analyze", "--rules", folder.resolve("rules"), "--out", "-");
    Cli run = Cli.run(Stream.concat(flags, Stream.of(inputs)).toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.verdicts().stream().filter(one -> one.matches("(custom|traffic) .*")).toList();
  }

  private static String alert(String time, int sid, String from, String to) {
    return "01/04/27-%s.000000 [**] [1:%d:1] Local [**] [Priority: 3] {TCP} %s -> %s\n"
        .formatted(time, sid, from, to);
  }

  @Test
  void aRuleAndATableSeeAConversationsLastHourAndExplainSaysWhatWasMissing() throws IOException {
    write(
        "rules/mine.drl",
        """
        rule "Talks to the internet"
        when
            $c : Conversation(sourceHome, !destinationHome, bytesLastHour > 1000000)
        then
            verdicts.raise("outbound", $c);
        end
        """);
    write(
        "rules/mine.csv",
        "when sourceHome,when destinationPort,when failures,outcome\nfalse,23,>= 1,telnet\n");
    Path flows = write("flows.csv", FLOWS);

    assertThat(verdicts(flows))
        .containsExactly("custom outbound 10.0.0.101", "custom telnet 198.51.100.4");
    assertThat(
            Cli.run("explain", "--rules", folder.resolve("rules"), "--subject", "10.0.0.102", flows)
                .out())
        .contains("bytesLastHour > 1000000 failed");
  }

  @Test
  void aSequenceOfAlertsIsJoinedOnItsSourceAndAnAlertWithAConversation() throws IOException {
    write(
        "rules/mine.drl",
        """
        rule "Login after guessing"
        when
            $in : Alert(sid == 2)
            accumulate(Alert(sid == 1, source == $in.source, time < $in.time); $n : count(); $n == 6)
        then
            verdicts.raise("login", $in);
        end

        rule "Alert after a transfer"
        when
            $c : Conversation(bytesOut > 1000000)
            $a : Alert(sid == 3, source == $c.source)
        then
            verdicts.raise("transfer", $c);
        end
        """);
    StringBuilder alerts = new StringBuilder();
    for (int i = 0; i < 6; i++) {
      alerts.append(alert("10:00:0" + i, 1, "203.0.113.7:40000", "10.0.0.5:22"));
      alerts.append(alert("10:00:0" + i, 1, "192.0.2." + i + ":40000", "10.0.0.6:22"));
    }
    alerts.append(alert("10:02:00", 2, "203.0.113.7:40000", "10.0.0.5:22"));
    alerts.append(alert("10:02:00", 2, "192.0.2.1:40000", "10.0.0.6:22"));
    alerts.append(alert("10:50:00", 3, "10.0.0.101:40000", "192.0.2.80:80"));

    assertThat(verdicts(write("alerts.txt", alerts.toString()), write("flows.csv", FLOWS)))
        .containsExactly("custom login 10.0.0.5", "custom transfer 10.0.0.101");
  }

  @Test
  void threatListsNameTheHomeHostsOfFlowsAndAlertsUnlessTheAnalysisIsOff() throws IOException {
    write("rules/lists/threats/drop.txt", "; a list\n198.51.100.0/24 ; SBL1\n");
    Path flows = write("flows.csv", FLOWS);
    Path alerts = write("alerts.txt", alert("11:00:00", 9, "198.51.100.8:443", "10.0.0.7:40000"));

    assertThat(verdicts(flows, alerts))
        .containsExactly("traffic listed 10.0.0.102", "traffic listed 10.0.0.7");
    assertThat(verdicts(flows, alerts, "--config", write("site.yaml", "analyses: [ddos]")))
        .isEmpty();
  }

  @Test
  void aPortThatOpensBetweenScansIsAnnouncedOnce() throws IOException {
    Files.createDirectory(folder.resolve("rules"));
    String run =
        """
        <nmaprun scanner="nmap" args="nmap" start="%1$d" version="7.93">
        <scaninfo type="syn" protocol="tcp" numservices="2" services="22,4444"/>
        <host><status state="up"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
        <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port>
        <port protocol="tcp" portid="4444"><state %2$s/></port></ports>
        <times srtt="1500" rttvar="5000" to="100000"/></host>
        <runstats><finished time="%1$d" exit="success"/></runstats></nmaprun>
        """;
    String open = "state=\"open\" reason=\"syn-ack\"";

    assertThat(
            verdicts(
                write("1.xml", run.formatted(1_700_000_000, "state=\"closed\" reason=\"reset\"")),
                write("2.xml", run.formatted(1_700_100_000, open)),
                write("3.xml", run.formatted(1_700_200_000, open))))
        .containsExactly("traffic port_opened 10.0.0.5");
  }
}
