package org.netverdict.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.Read;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;

class TableTest {
  private static final String HEADER = "time,host,packets\n";
  private static final String CLEAN =
      HEADER + "2024-03-13 10:00:00,10.0.0.5,1200\n2024-03-13 10:00:10,10.0.0.5,7.5\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffsep=;\r\n"
            + "Traffic, week 11;;\r\n"
            + ";;\r\n"
            + " PACKETS ;Host;Time\r\n"
            + "1.200;10.0.0.5;13.03.2024 10:00:00\r\n\r\n"
            + "7,5;10.0.0.5;13.03.2024 10:00:10\r\n"
            + "1.207,5;;Total\r\n",
        "\"Timestamp\",\"Dst IP\",\"Pkts\",\"Note\"\n"
            + "\"2024-03-13T10:00:10Z\",\"10.0.0.5\",\"7.5\",\"a\n"
            + "b\"\n"
            + "\"2024-03-13T11:00:00+01:00\",\"10.0.0.5\",\"1,200\",\"\"",
        "\tdate\ttime\thost\tpackets\r"
            + "\t3/13/2024\t10:00:00 AM\t10.0.0.5\t1 200\r"
            + "\t3/13/2024\t10:00:10 AM\t10.0.0.5\t7.5\r",
        "# comment\n"
            + "time|host|packets\n"
            + "1710324000|10.0.0.5|1.2e3\n"
            + "time|host|packets\n"
            + "1710324010000|10.0.0.5|7.50\n",
        "time,host,packets,\n45364.416666667,10.0.0.5,1200,\n45364.416782407,10.0.0.5,7.5,\n"
      })
  void aTableReadsTheSameHoweverItWasSaved(String saved) {
    assertThat(Read.of(saved).clean().events()).isEqualTo(Read.of(CLEAN).events()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024/03/13 14:05",
        "13/03/2024 14:05:00",
        "3/13/24 2:05 PM",
        "13.3.24 14:05",
        "13-Mar-2024 14:05",
        "13 March 2024, 14:05",
        "Mar 13, 2024 @ 14:05:00.000",
        "March 13th 2024 2:05pm",
        "Wed Mar 13 14:05:00 2024",
        "Wed, 13 Mar 2024 14:05:00 GMT",
        "13/Mar/2024:15:05:00 +0100",
        "2024-03-13 14:05:00 UTC",
        "2024-03-13 16:05:00+02",
        "2024-03-13 14:05:00,000",
        "20240313T140500Z",
        "20240313140500",
        "1710338700.000",
        "1710338700000000000",
        "03/13-14:05:00.000000",
        "Mar 13 14:05:00"
      })
  void theUsualSpellingsOfATimeAgree(String time) {
    assertThat(Read.of("time;host;packets\n" + time + ";a;1\n").clean().times())
        .containsExactly("2024-03-13T14:05:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yesterday",
        "2024-02-30 10:00:00",
        "2024-03-13 25:00:00",
        "10:00:00",
        "1.71E+09",
        "2024-03-13 10:00:00 IST",
        "9999-01-01",
        ""
      })
  void aTimeThatCannotBePlacedCostsItsRow(String time) {
    Read read = Read.of(CLEAN + time + ",a,1\n");
    assertThat(read.events()).hasSize(2);
    assertThat(read.rejections()).singleElement().asString().startsWith("in:4:");
  }

  @Test
  void dayAndMonthAreSettledByAnyRowOrByTheUserButNeverGuessed() {
    String table = HEADER + "01/02/2024 10:00,a,1\n";
    assertThatThrownBy(() -> Read.of(table))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll("in:2", "01/02/2024", "--date-order");
    assertThat(Read.of(table, "date_order=mdy").times()).containsExactly("2024-01-02T10:00:00Z");
    assertThat(Read.of(table + "13/02/2024 10:00,a,1\n").times())
        .startsWith("2024-02-01T10:00:00Z");
  }

  @Test
  void threeDigitsAfterAMarkAreSettledByOtherCellsOrReported() {
    String table = "time;host;packets\n0;a;1,234\n";
    assertThat(counts(Read.of(table + "10;a;2,5\n"))).containsExactly(1.234, 2.5);
    assertThat(counts(Read.of(table + "10;a;2.5\n"))).containsExactly(1234.0, 2.5);
    assertThat(counts(Read.of(table, "decimal=point"))).containsExactly(1234.0);
    assertThat(Read.of(table).assumptions()).contains("--decimal");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "5,a,many",
        "5,a,-1",
        "5,a",
        "5,a,1,200",
        "5,,1",
        "5,10.0.0.256,1",
        "5,\"a,1",
        "5,a,"
      })
  void aBadRowIsNamedAndCostsOnlyItself(String row) {
    Read read = Read.of(HEADER + "0,a,1\n" + row + "\n10,\"a\",2\n");
    assertThat(counts(read)).containsExactly(1.0, 2.0);
    assertThat(read.rejections()).singleElement().asString().startsWith("in:3:");
  }

  @Test
  void aColumnThatMustNotBeGuessedIsAskedFor() {
    String table = "timestamp,value\n2024-03-13 10:00:00,5\n";
    assertThatThrownBy(() -> Read.of(table))
        .hasMessageContainingAll("in:1", "\"value\"", "--column packets=HEADER");
    assertThatThrownBy(() -> Read.of(table, "columns.bytes=vaule"))
        .hasMessageContaining("did you mean \"value\"");
    assertThatThrownBy(() -> Read.of(HEADER.replace("\n", ",Packets\n")))
        .hasMessageContaining("two columns");
    assertThatThrownBy(() -> Read.of("window,flows\n3,9\n")).hasMessageContaining("--interval");
    assertThatThrownBy(() -> Read.of("time,Ziel,packets\n0,10.0.0.5,1\n"))
        .hasMessageContainingAll("\"Ziel\"", "--column host=HEADER");
    assertThat(Read.of(table, "columns.bytes=Value").only(CountSample.class).bytes()).isEqualTo(5);
    assertThat(Read.of("window,flows\n3,9\n", "interval=10s").times())
        .containsExactly("1970-01-01T00:00:30Z");
  }

  @Test
  void theIntervalIsEachHostsUsualStepDespiteGapsAndOffsets() {
    String table = HEADER + "0,a,1\n3,b,1\n60,a,1\n63,b,1\n300,a,1\n";
    assertThat(Read.of(table).all(CountSample.class))
        .map(CountSample::interval)
        .containsOnly(Duration.ofMinutes(1));
    assertThat(Read.of(table, "interval=5s").all(CountSample.class))
        .map(CountSample::interval)
        .containsOnly(Duration.ofSeconds(5));
  }

  @Test
  void aShuffledTableTooLargeToHoldComesInOrderWithTiesAsWritten() {
    Random random = new Random(1);
    StringBuilder table = new StringBuilder("time,host,packets,note\n");
    for (int row = 0; row < 60_000; row++) {
      table
          .append(1_700_000_000 + random.nextInt(5000))
          .append(",a,")
          .append(row)
          .append(',')
          .append("x".repeat(row == 9 ? 40_000 : 300))
          .append('\n');
    }
    assertThat(Read.of(table.toString()).clean().all(CountSample.class))
        .hasSize(60_000)
        .isSortedAccordingTo(
            Comparator.comparing(CountSample::time).thenComparing(CountSample::packets));
  }

  @Test
  void liveMessagesGoOnUnderTheLastHeader() {
    assertThat(
            counts(
                Read.live(
                        "counts",
                        Read.MODIFIED,
                        HEADER + "0,a,1",
                        "10,a,2",
                        "packets;time;host\n3;20;a",
                        "4;30;a")
                    .clean()))
        .containsExactly(1.0, 2.0, 3.0, 4.0);
  }

  @Test
  void anAlertTableCarriesEveryColumn() {
    Read read =
        Read.of(
            "time_utc,msg,src,sport,dst,dport,sid,classification,priority,label\n"
                + "2024-03-13 10:00,Probe,192.0.2.7,4000.0,10.0.0.5,22,7,Misc,High,recon\n",
            "timezone=+05:00");
    assertThat(read.only(IdsAlert.class))
        .isEqualTo(
            new IdsAlert(
                Instant.parse("2024-03-13T10:00:00Z"),
                new Signature(1, 7, 0, "Probe", "Misc", 1),
                Address.parse("192.0.2.7"),
                4000,
                Address.parse("10.0.0.5"),
                22,
                "",
                "",
                false,
                "recon"));
  }

  @Test
  void scanRowsWithNoTimeFormRepeatableRunsByCell() {
    String table =
        "cell,terminal,sent,answered,mean_rtt_ms,label\n"
            + "a,1,10,9,11.587,normal\n"
            + "b,1,10,0,-999,\n"
            + "a,2,10,10,9 ms,\n"
            + "a,1,10,10,9,\n";
    List<HostScan> scans = Read.of(table).clean().all(HostScan.class);
    assertThat(scans)
        .map(scan -> scan.time() + " " + scan.cell() + scan.host() + " " + scan.timing().meanMs())
        .containsExactly(
            "2000-01-01T00:00:00Z a1 11.587",
            "2000-01-01T00:00:00Z a2 9.0",
            "2000-01-01T00:01:00Z b1 NaN",
            "2000-01-01T00:02:00Z a1 9.0");
    assertThat(scans.stream().map(HostScan::run).distinct()).hasSize(3);
    assertThat(scans.get(0).label()).isEqualTo("normal");
    assertThat(Read.of(table + "a,3,10,11,9,\n").rejections()).hasSize(1);
  }

  @Test
  void aPortTableGivesScansInWhichAnEmptyCellIsNotSilence() {
    Read read = Read.of("udp53,TCP7,tcp9,nat\n2,3,,1\n6,0,0,0\n");
    HostScan scan = read.all(HostScan.class).get(0);
    assertThat(scan.ports())
        .map(port -> port.protocol() + port.first() + " " + port.response())
        .containsExactly("tcp7 ADMIN_PROHIBITED", "udp53 SILENT");
    assertThat(scan.label()).isEqualTo("1");
    assertThat(Read.of("Title\n\nudp53,TCP7,tcp9,nat\n2.0,3,n/a,1\n").clean().events())
        .containsExactly(scan);
    assertThat(read.rejections()).singleElement().asString().contains("in:3:", "udp53");
  }

  private static List<Double> counts(Read read) {
    return read.all(CountSample.class).stream().map(CountSample::packets).toList();
  }
}
