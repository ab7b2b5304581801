package org.netverdict.connectors.snort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.connectors.Samples.FAST;
import static org.netverdict.connectors.Samples.FULL;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.Read;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;

class SnortTextTest {
  private static final String START =
      "09/04-21:45:37.536335 [**] [1:7:2] \"Probe\" [**] [Priority: 1] ";

  @ParameterizedTest
  @CsvSource({
    "Drop,true",
    "FDrop,true",
    "WDrop,false",
    "CDrop,false",
    "Allow,false",
    "block,true",
    "force_reset,true",
    "would_drop,false",
    "cant_block,false",
    "rewrite,false"
  })
  void anActionIsReportedAndOnlySomeMeanThePacketWasStopped(String action, boolean blocked) {
    IdsAlert alert = alert(FAST.replace("  [**]", "  [" + action + "] [**]"));
    assertThat(alert.action()).isEqualToIgnoringCase(action);
    assertThat(alert.blocked()).isEqualTo(blocked);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{ICMP} 2001:db8:0:0:0:0:0:35 -> 2001:db8:0:0:0:0:0:8888|icmp 2001:db8::35 -1"
            + " 2001:db8::8888 -1",
        "{ICMP} 2001:db8::1:35 -> 2001:db8::1:80|icmp 2001:db8::1:35 -1 2001:db8::1:80 -1",
        "{TCP} 2001:db8::1:35 -> 2001:db8::1:80|tcp 2001:db8::1 35 2001:db8::1 80",
        "{TCP} 2001:db8:0:0:0:0:0:35 -> 2001:db8:0:0:0:0:0:80|tcp 2001:db8::35 -1 2001:db8::80 -1",
        "{UDP} 192.0.2.7 -> 10.0.0.5|udp 192.0.2.7 -1 10.0.0.5 -1",
        "{TCP} 0000:0000:0000:0000:0000:ffff:0a09:0807:1 -> 10.0.0.5:2|tcp 10.9.8.7 1 10.0.0.5 2",
        "{ICMP} 192.0.2.7:8 -> 10.0.0.5:0|icmp 192.0.2.7 -1 10.0.0.5 -1",
        "{IPv6-ICMP} fe80::1:135 -> fe80::2:0|ipv6-icmp fe80::1 -1 fe80::2 -1",
        "{PROTO:047} 192.0.2.7:0 -> 10.0.0.5:0|gre 192.0.2.7 -1 10.0.0.5 -1",
        "{6} 192.0.2.7:1 -> 10.0.0.5:2|tcp 192.0.2.7 1 10.0.0.5 2",
        "{ARP}  -> |arp null -1 null -1"
      })
  void theProtocolDecidesWhetherThereArePorts(String ends, String expected) {
    assertThat(Read.brief(alert(START + ends))).isEqualTo("1:7:2 " + expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a [b]: c, d -> e",
        "{TCP} 1.2.3.4:1 -> 5.6.7.8:2",
        "* ends [Priority: 9]",
        "[**] stars",
        "tag <script>",
        "caf\u00e9 \"x\" y"
      })
  void aMessageMayHoldAnything(String message) {
    assertThat(alert(FAST.replace("Worm attempt", message)).signature())
        .isEqualTo(new Signature(1, 2003, 8, message, "Misc Attack", 2));
  }

  @Test
  void optionalPartsAreOptional() {
    assertThat(
            alert(
                    "09/04-21:45:37.536335 [**] [1:7:2] <eth0> \"Probe\" [**] [Priority: 0] [AppID:"
                        + " HTTP] {TCP} 192.0.2.7:1 -> 10.0.0.5:2")
                .signature())
        .isEqualTo(new Signature(1, 7, 2, "Probe", "", 0));
    assertThat(
            alert("09/04-21:45:37.536335  [**] [112:1:1] (spp_arpspoof) Unicast ARP request [**] ")
                .destination())
        .isNull();
  }

  @Test
  void suricataWritesNullForNothingAndRawBytesForDecoderEvents() {
    IdsAlert alert =
        alert(
            "09/04/2024-21:45:37.536335  [wDrop] [**] [1:2200003:2] (null) [**] [Classification:"
                + " (null)] [Priority: 3] [**] [Raw pkt: 00 11 22 ] [pcap file packet: 4]");
    assertThat(alert.signature()).isEqualTo(new Signature(1, 2200003, 2, "", "", 3));
    assertThat(alert.blocked()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "garbage",
        "09/04-21:45",
        "09/04-21:45:37.536335  [**] [1:7:2] cut",
        "09/04-21:45:37.536335  [**] [1:7:2] x [**] [Priority: 1]",
        START + "{TCP}",
        START + "{TCP} 192.0.2.7:1 -> 10.0.0.5",
        START + "{TCP} 192.0.2.7:1 -> 10.0.0.256:2",
        START + "{TCP} 192.0.2.7:1 -> 10.0.0.5:65536",
        START + "{ICMP} localhost -> example.org",
        "13/45-21:45:37.536335 [**] [1:7:2] x [**] {ICMP} ::1 -> ::2",
        "2] x [**] {ICMP} ::1 -> ::2"
      })
  void aDamagedLineCostsOnlyItselfEvenAsTheFirst(String damaged) {
    Read read = Read.of(damaged + "\n" + FAST + damaged + "\n" + FAST);
    assertThat(read.events()).hasSize(2);
    assertThat(read.rejections())
        .extracting(rejection -> rejection.substring(0, 5))
        .containsExactly("in:1:", "in:3:");
  }

  @Test
  void anAlertThatStartsOnACutLineIsKept() {
    for (int cut : new int[] {12, 50, 100, FAST.length() - 9}) {
      Read read = Read.of(FAST.substring(0, cut) + FAST);
      assertThat(read.events()).containsExactly(alert(FAST));
      assertThat(read.rejections()).hasSize(1);
    }
  }

  @Test
  void consoleTextAndDumpsAreCountedNotRejected() {
    Read read =
        Read.of(
                "Running in IDS mode\nany banner text\n"
                    + FAST
                    + "45 00 00 3C 1C 46  E..<\n=+=+=+=+=+=+=+=+\n"
                    + FAST)
            .clean();
    assertThat(read.events()).hasSize(2);
    assertThat(read.reading().skipped()).containsEntry("console line", 4L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "09/04-21:45:37.536335 192.0.2.7:1035 -> 10.0.0.5:1434\nUDP TTL:64 TOS:0x0",
        "09/04-21:45:37.536335 0:1:2:3:4:5 -> 0:1:2:3:4:6 type:0x800 len:0x3C",
        "02:01:02:03:04:05 -> 02:09:08:07:06:05 type:0x800 len:0x3C"
      })
  void thePacketPrintedAfterAnAlertIsNotASecondAlert(String dump) {
    assertThat(Read.of(FAST + dump + "\nLen: 28\n" + FAST).clean().events()).hasSize(2);
  }

  @Test
  void anEndlessLineIsRefusedAndReadingGoesOn() {
    Read read = Read.of(FAST + "x".repeat(9 << 20) + "\n\0\0\0" + FAST + "?\n");
    assertThat(read.events()).hasSize(2);
    assertThat(read.rejections())
        .hasSize(2)
        .startsWith("in:2: the record is longer than the limit of 8 MiB");
    assertThat(read.rejections().get(1)).startsWith("in:4:");
  }

  @Test
  void equalSignaturesAreOneObject() {
    List<IdsAlert> alerts = Read.of(FAST + FAST.replace("UDP", "TCP")).all(IdsAlert.class);
    assertThat(alerts.get(0).signature()).isSameAs(alerts.get(1).signature());
  }

  @Test
  void aFullAlertIgnoresTheDatagramItQuotes() {
    IdsAlert alert = alert(FULL);
    assertThat(Read.brief(alert)).isEqualTo("1:402:7 icmp 10.0.0.5 -1 192.0.2.7 -1");
    assertThat(alert.signature())
        .isEqualTo(new Signature(1, 402, 7, "Port unreachable", "Misc activity", 3));
  }

  @Test
  void aFullAlertMayHaveMoreOrFewerLines() {
    String ends = "10.0.0.5 -> 192.0.2.7\nICMP";
    assertThat(alert(FULL.replace("09/04", "[AppID: ICMP]\n09/04"))).isEqualTo(alert(FULL));
    assertThat(
            alert(
                FULL.replace(
                    ends,
                    "0:1:2:3:4:5 -> 0:1:2:3:4:6 type:0x800 len:0x62\n" + ends.replace('\n', ' '))))
        .isEqualTo(alert(FULL));
    assertThat(alert("[**] [112:1:1] ARP [**]\n09/04-21:53:15.299988").source()).isNull();
    Read cut = Read.of("[**] [1:1:1] No time [**]\n\n" + FULL);
    assertThat(cut.events()).hasSize(1);
    assertThat(cut.rejections()).containsExactly("in:1: the alert has no time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "09/04-21:45:37.536335 ,1,7,2,\"a, \"b\""
            + " c\",TCP,192.0.2.7,4000,10.0.0.5,22,0:1:2:3:4:5,0:1:2:3:4:6,0x72,***AP***,0x1,0x2,,0x80C,127,0,5,100,102400,,,,|tcp"
            + " 192.0.2.7 4000 10.0.0.5 22|a, \"b\" c|false",
        "09/04/24-21:45:37.536335 ,1,7,2,\"Ping\",ICMP,192.0.2.7,,10.0.0.5,,5,,0,drop,WDrop|icmp"
            + " 192.0.2.7 -1 10.0.0.5 -1|Ping|false",
        "09/04-21:45:37.536335, 1, ICMP, raw, 84, C2S, 2001:db8::1:0, 2001:db8::2:0, 1:7:2,"
            + " block|icmp 2001:db8::1 -1 2001:db8::2 -1|''|true"
      })
  void csvLayoutsAreKnownByTheirWidth(String row, String ends, String message, boolean blocked) {
    IdsAlert alert = alert(row);
    assertThat(Read.brief(alert)).isEqualTo("1:7:2 " + ends);
    assertThat(alert.signature().name()).isEqualTo(message);
    assertThat(alert.blocked()).isEqualTo(blocked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "09/04-21:45:37.536335 ;1;7;2;~a, ~~b~~; c~;TCP;192.0.2.7;4000;10.0.0.5;22;5;Misc;2",
        "sep=;\n"
            + "09/04-21:45:37.536335;1;7;2;~a, ~~b~~;"
            + " c~;TCP;192.0.2.7;4000;10.0.0.5;22;5;Misc;2;drop;Allow;\n"
            + ";;;",
        "~09/04-21:45:37.536335 ~,~1~,~7~,~2~,~a, ~~b~~;"
            + " c~,~TCP~,~192.0.2.7~,~4000~,~10.0.0.5~,~22~",
        "09/04-21:45:37.536335 \t1\t7\t2\t~a, ~~b~~; c~\tTCP\t192.0.2.7\t4000\t10.0.0.5\t22\t\t\t\t"
            + "\t\t\t\t\t64\t0\t5\t40\t40960\t\t\t\t"
      })
  void snort2CsvMayHaveBeenSavedByASpreadsheet(String rows) {
    assertThat(alert(rows.replace('~', '"')))
        .isEqualTo(
            alert(
                "09/04-21:45:37.536335 ,1,7,2,\"a, \"b\"; c\",TCP,192.0.2.7,4000,10.0.0.5,22"
                    + (rows.contains("Misc") ? ",5,Misc,2" : "")
                    + (rows.contains("Allow") ? ",drop,Allow" : "")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"; ", ";", "\t ", ",", "\",\" "})
  void snort3CsvMayHaveBeenSavedByASpreadsheet(String joint) {
    String row =
        "24/09/04-21:45:37.536335, 1, TCP, raw, 60, C2S, 192.0.2.7:4000, 10.0.0.5:22, 1:7:2, drop";
    String quote = joint.contains("\"") ? "\"" : "";
    assertThat(alert(quote + row.replace(", ", joint) + quote)).isEqualTo(alert(row));
  }

  @Test
  void aSpreadsheetsQuotesAroundSnort3sOwnAreTakenOff() {
    String row = "11/14-17:13:20.000250;\" \"\"Probe\"\"\"; 10.0.0.5";
    assertThat(alert(row, "csv_fields=timestamp msg dst_addr").signature().name())
        .isEqualTo("Probe");
  }

  @Test
  void otherCsvColumnsAreNamedByTheUser() {
    String row = "\"Probe\", none, 10.0.0.5, 1700000000, 11/14-17:13:20.000250";
    assertThat(Read.of(row, "format=snort").rejections())
        .singleElement()
        .asString()
        .contains("--csv-fields");
    IdsAlert alert =
        Read.of(row, "csv_fields=msg class dst_addr seconds timestamp").only(IdsAlert.class);
    assertThat(alert.time()).isEqualTo("2023-11-14T22:13:20.000250Z");
    assertThat(alert.signature().classification()).isEmpty();
  }

  @Test
  void jsonPrefersEpochSecondsAndToleratesLargeValues() {
    IdsAlert alert =
        alert(
            "{\"timestamp\":\"11/14-17:13:20.000250\",\"seconds\":1700000000,\"tcp_seq\":4294967295,\"b64_data\":\""
                + "A".repeat(90_000)
                + "\",\"proto\":\"TCP\",\"src_ap\":\"192.0.2.7:4000\",\"dst_ap\":\"10.0.0.5:22\",\"rule\":\"1:7:2\"}",
            "format=snort");
    assertThat(alert.time()).isEqualTo("2023-11-14T22:13:20.000250Z");
    assertThat(Read.brief(alert)).isEqualTo("1:7:2 tcp 192.0.2.7 4000 10.0.0.5 22");
  }

  @Test
  void randomAlertsSurviveBeingWrittenAndRead() {
    Random random = new Random(3);
    StringBuilder log = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      Address from =
          random.nextBoolean()
              ? Address.v4(random.nextInt())
              : new Address(random.nextLong(), random.nextInt(65_536));
      Address to =
          from.isV4()
              ? Address.v4(random.nextInt())
              : new Address(random.nextLong(), random.nextLong());
      int port = random.nextBoolean() ? random.nextInt(65_536) : -1;
      String suffix = port < 0 ? "" : ":" + port;
      log.append(
          "09/04-21:45:37.536335 [**] [1:%d:2] \"x\" [**] {%s} %s%s -> %s%s\n"
              .formatted(i, port < 0 ? "ICMP" : "TCP", from, suffix, to, suffix));
      expected.add(
          "1:%d:2 %s %s %d %s %d".formatted(i, port < 0 ? "icmp" : "tcp", from, port, to, port));
    }
    assertThat(Read.of(log.toString()).all(IdsAlert.class)).map(Read::brief).isEqualTo(expected);
  }

  private static IdsAlert alert(String text, String... options) {
    return Read.of(text, options).only(IdsAlert.class);
  }
}
