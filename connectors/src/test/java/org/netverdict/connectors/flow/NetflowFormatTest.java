package org.netverdict.connectors.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.connectors.flow.Wire.NOW;
import static org.netverdict.connectors.flow.Wire.bytes;
import static org.netverdict.connectors.flow.Wire.ethernet;
import static org.netverdict.connectors.flow.Wire.exported;
import static org.netverdict.connectors.flow.Wire.ip;
import static org.netverdict.connectors.flow.Wire.ipv4;
import static org.netverdict.connectors.flow.Wire.pcap;
import static org.netverdict.connectors.flow.Wire.set;
import static org.netverdict.connectors.flow.Wire.template;
import static org.netverdict.connectors.flow.Wire.udp;
import static org.netverdict.connectors.flow.Wire.v5;
import static org.netverdict.connectors.flow.Wire.v5Record;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.event.Flow;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;

class NetflowFormatTest {
  private static final ReadOptions NETFLOW = ReadOptions.of(Map.of("format", "netflow"));
  private static final byte[] V5 = v5(9000, 0, v5Record(6, 5, 1000, 2000));
  private static final byte[] V9 = Wire.v9(0, set(0, template(256, 2, 4)), set(256, 4, 9));
  private static final byte[] IPFIX = Wire.ipfix(set(2, template(256, 2, 4)), set(256, 4, 10));
  private static final byte[] SYN =
      ethernet(
          ipv4(
              "198.51.100.1", "10.0.0.5", 6, 0, bytes(2, 1234, 2, 443, 8, 0, 1, 0x50, 1, 2, 6, 0)));
  private static final byte[] SFLOW = sflow();

  private static byte[] sflow() {
    byte[] header = bytes(4, 1, 4, 1518, 4, 4, 4, SYN.length, SYN, new byte[2]);
    byte[] ipData =
        bytes(4, 1500, 4, 6, ip("198.51.100.1"), ip("10.0.0.5"), 4, 1234, 4, 443, 4, 2, 4, 0);
    byte[] sample =
        bytes(
            8,
            0,
            4,
            4096,
            8,
            0,
            8,
            0,
            4,
            3,
            4,
            3,
            4,
            ipData.length,
            ipData,
            4,
            1001,
            4,
            4,
            4,
            0,
            4,
            1,
            4,
            header.length,
            header);
    return bytes(
        4,
        5,
        4,
        1,
        ip("10.0.0.1"),
        4,
        0,
        8,
        0,
        4,
        2,
        4,
        2,
        4,
        4,
        4,
        0,
        4,
        1,
        4,
        sample.length,
        sample);
  }

  @Test
  void version5GivesItsFieldsAndTheRateInItsHeader() {
    Flow flow = Decoded.of(v5(9000, 0x4000 | 100, v5Record(6, 5, 1000, 2000))).only();
    assertThat(
            flow.source()
                + ":"
                + flow.sourcePort
                + " "
                + flow.destination()
                + ":"
                + flow.destinationPort)
        .isEqualTo("198.51.100.1:1234 10.0.0.5:443");
    assertThat(List.of(flow.packets, flow.scaled(flow.packets), flow.startMillis, flow.endMillis))
        .containsExactly(5L, 500L, NOW * 1000 - 8000, NOW * 1000 - 7000);
    assertThat(flow.tcpFlags).isEqualTo(2);
  }

  @Test
  void neitherUptimeWrapNorAnEndJustAfterTheHeaderShiftsTime() {
    Flow flow = Decoded.of(v5(1000, 0, v5Record(6, 5, -2000, 1200))).only();
    assertThat(List.of(flow.startMillis, flow.endMillis))
        .containsExactly(NOW * 1000 - 3000, NOW * 1000 + 200);
  }

  @Test
  void anSflowSampleCountsOnceWithItsFrameLengthAtItsArrival() {
    Flow flow = Decoded.of(pcap(exported("10.9.9.9", SFLOW))).only();
    assertThat(List.of(flow.scaled(flow.packets), flow.bytes, flow.endMillis))
        .containsExactly(4096L, 1518L, NOW * 1000 + 250);
    assertThat(List.of(flow.destinationPort, flow.tcpFlags)).containsExactly(443, 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 64, 100_000})
  void datagramsOfAllKindsBackToBackAreSplitHoweverTheBytesArrive(int bytesAtATime) {
    Decoded decoded =
        Decoded.of(
            NETFLOW, bytesAtATime, bytes(V9, V9, V5, V9, SFLOW, IPFIX, V9, new byte[41], V5, V9));
    assertThat(decoded.rejections()).isEmpty();
    assertThat(decoded.packets()).containsExactly(9L, 9L, 5L, 9L, 4096L, 10L, 9L, 5L, 9L);
  }

  @Test
  void rubbishAndACutDatagramAreReportedOnceEachAndTheRestIsRead() {
    Decoded decoded =
        Decoded.of(
            bytes(
                V5,
                "not a datagram at all".getBytes(UTF_8),
                V5,
                Arrays.copyOf(V5, 40),
                V5,
                V5,
                Arrays.copyOf(V5, 50)));
    assertThat(decoded.packets()).containsExactly(5L, 5L, 5L, 5L);
    assertThat(decoded.rejections())
        .hasSize(3)
        .first()
        .asString()
        .startsWith("in: offset 72: no NetFlow");
  }

  @Test
  void otherTrafficInACaptureIsPassedOverAndDamageOnTheExportPortIsNot() {
    byte[] dns =
        ethernet(
            ipv4("10.0.0.1", "10.0.0.2", 17, 0, udp(53, bytes(2, 9, 2, 0x0100, new byte[30]))));
    Decoded decoded =
        Decoded.of(
            pcap(
                SYN,
                dns,
                exported("10.0.0.1", V5),
                exported("10.0.0.1", Arrays.copyOf(V5, 50)),
                exported("10.0.0.1", V9)));
    assertThat(decoded.packets()).containsExactly(5L, 9L);
    assertThat(decoded.rejections()).singleElement().asString().contains("holds 0 of 1 record");
    assertThat(decoded.reading().skipped()).containsEntry("other packet", 2L);
  }

  @Test
  void aFragmentedDatagramIsJoinedInAnyOrder() {
    byte[] whole = udp(2055, V5);
    byte[] first = ethernet(ipv4("10.0.0.1", "10.0.0.2", 17, 0x2000, Arrays.copyOf(whole, 40)));
    byte[] second =
        ethernet(ipv4("10.0.0.1", "10.0.0.2", 17, 5, Arrays.copyOfRange(whole, 40, whole.length)));
    assertThat(Decoded.of(pcap(second, first)).only().packets).isEqualTo(5);
  }

  @Test
  void aCutCaptureKeepsItsWholePackets() {
    byte[] capture = pcap(exported("10.0.0.1", V5), exported("10.0.0.1", V5));
    Decoded decoded = Decoded.of(Arrays.copyOf(capture, capture.length - 9));
    assertThat(decoded.packets()).containsExactly(5L);
    assertThat(decoded.rejections())
        .singleElement()
        .asString()
        .endsWith("the capture ends in the middle of a packet");
  }

  @Test
  void ordinaryTrafficIsCountedByConnection() {
    Flow flow = Decoded.of(pcap(SYN, SYN, SYN)).only();
    assertThat(List.of(flow.packets, flow.bytes, (long) flow.tcpFlags))
        .containsExactly(3L, 120L, 2L);
    assertThat(Decoded.of(Wire.pcapng(SYN)).only().endMillis).isEqualTo(NOW * 1000 + 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"netflow", "packets"})
  void randomDamageNeverThrowsAndNeverMultipliesFlows(String format) {
    Random random = new Random(7);
    List<byte[]> sound =
        List.of(
            bytes(V9, SFLOW, IPFIX, V5),
            pcap(
                exported("10.0.0.1", V9), exported("10.0.0.1", SFLOW), exported("10.0.0.1", IPFIX)),
            Wire.pcapng(exported("10.0.0.1", V5)));
    for (int round = 0; round < 6000; round++) {
      byte[] damaged = sound.get(round % sound.size()).clone();
      for (int change = random.nextInt(4); change >= 0; change--) {
        damaged[random.nextInt(damaged.length)] =
            (byte) (random.nextBoolean() ? random.nextInt(12) : random.nextInt());
      }
      Formats.named(format).recognise(damaged, ReadOptions.NONE);
      assertThat(Decoded.of(ReadOptions.of(Map.of("format", format)), 200, damaged).flows().size())
          .isLessThan(damaged.length);
    }
  }
}
