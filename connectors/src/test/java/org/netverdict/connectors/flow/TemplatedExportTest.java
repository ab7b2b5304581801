package org.netverdict.connectors.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.connectors.flow.Wire.NOW;
import static org.netverdict.connectors.flow.Wire.bytes;
import static org.netverdict.connectors.flow.Wire.exported;
import static org.netverdict.connectors.flow.Wire.ip;
import static org.netverdict.connectors.flow.Wire.ipfix;
import static org.netverdict.connectors.flow.Wire.pcap;
import static org.netverdict.connectors.flow.Wire.set;
import static org.netverdict.connectors.flow.Wire.template;
import static org.netverdict.connectors.flow.Wire.v9;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.netverdict.core.config.Node;
import org.netverdict.core.event.Flow;
import org.netverdict.core.format.ReadOptions;

class TemplatedExportTest {
  private static final byte[] PACKETS_FIRST = set(0, template(256, 2, 4, 1, 4));
  private static final byte[] BYTES_FIRST = set(0, template(256, 1, 4, 2, 4));
  private static final byte[] DATA = set(256, 4, 3, 4, 900);

  @Test
  void dataWaitsForItsTemplateWithinADatagramAFileAndSeveralFiles() {
    assertThat(Decoded.of(v9(0, DATA, PACKETS_FIRST)).packets()).containsExactly(3L);
    assertThat(Decoded.of(bytes(v9(0, DATA), v9(0, PACKETS_FIRST))).packets()).containsExactly(3L);
    Decoded files = Decoded.of(v9(0, DATA), pcap(exported("10.0.0.1", v9(0, PACKETS_FIRST))));
    assertThat(files.packets()).containsExactly(3L);
    assertThat(files.reading().skipped()).containsEntry("template-less data set", 0L);
  }

  @Test
  void aSetWithNoTemplateIsCountedAndCostsNoOtherSet() {
    Decoded decoded = Decoded.of(v9(0, PACKETS_FIRST, set(999, 8, 1), DATA));
    assertThat(decoded.only().packets).isEqualTo(3);
    assertThat(decoded.reading().skipped()).containsEntry("template-less data set", 1L);
  }

  @Test
  void exportersAndDomainsThatShareATemplateIdKeepTheirOwnLayouts() {
    byte[] capture =
        pcap(
            exported("10.0.0.1", v9(0, PACKETS_FIRST)),
            exported("10.0.0.3", v9(0, BYTES_FIRST)),
            exported("10.0.0.1", v9(1, BYTES_FIRST)),
            exported("10.0.0.1", v9(0, DATA)),
            exported("10.0.0.3", v9(0, DATA)),
            exported("10.0.0.1", v9(1, DATA)),
            exported("10.0.0.9", v9(0, DATA)));
    assertThat(Decoded.of(capture).packets()).containsExactly(3L, 900L, 900L);
  }

  @Test
  void aNewDefinitionAppliesFromWhereItStands() {
    assertThat(Decoded.of(v9(0, PACKETS_FIRST, DATA, BYTES_FIRST, DATA)).packets())
        .containsExactly(3L, 900L);
  }

  @Test
  void anOptionsRecordInTheSameDatagramSetsTheRateUnlessTheUserDoes() {
    byte[] datagram =
        v9(
            0,
            PACKETS_FIRST,
            DATA,
            set(1, 2, 300, 2, 4, 2, 4, 2, 1, 2, 4, 2, 34, 2, 4, 2, 0),
            set(300, 4, 0, 4, 100));
    assertThat(Decoded.of(datagram).packets()).containsExactly(300L);
    ReadOptions override =
        ReadOptions.of(
            new Node.Entries(
                "",
                Map.of(
                    "sampling", new Node.Entries("", Map.of("10.0.0.1", new Node.Text("", "7"))))),
            Path.of(""));
    assertThat(
            Decoded.of(
                    override,
                    1000,
                    pcap(exported("10.0.0.1", datagram), exported("10.0.0.3", datagram)))
                .packets())
        .containsExactly(21L, 300L);
  }

  @Test
  void onlyTheRecordsOfAnAnnouncedSamplerAreScaled() {
    byte[] sampler =
        bytes(
            set(1, 2, 300, 2, 4, 2, 8, 2, 1, 2, 4, 2, 48, 2, 1, 2, 50, 2, 4, 2, 0),
            set(300, 4, 0, 1, 2, 4, 50));
    byte[] datagram =
        v9(
            0,
            sampler,
            PACKETS_FIRST,
            set(0, template(257, 2, 4, 48, 1)),
            set(257, 4, 1, 1, 2, 4, 1, 1, 0),
            DATA);
    assertThat(Decoded.of(datagram).packets()).containsExactly(50L, 1L, 3L);
  }

  @Test
  void variableAndEnterpriseFieldsAndPaddingDoNotShiftWhatFollows() {
    byte[] layout =
        set(
            2, 2, 256, 2, 4, 2, 82, 2, 65_535, 2, 0x8002, 2, 4, 4, 9, 2, 2, 2, 2, 2, 0x8002, 2, 1,
            4, 29_305, 2, 0);
    byte[] data =
        set(
            256,
            1,
            2,
            2,
            0,
            4,
            77,
            2,
            5,
            1,
            8,
            1,
            255,
            2,
            300,
            new byte[300],
            4,
            77,
            2,
            6,
            1,
            9,
            new byte[3]);
    Decoded decoded = Decoded.of(ipfix(layout, data));
    assertThat(decoded.packets()).containsExactly(5L, 6L);
    assertThat(decoded.flows()).extracting(flow -> flow.reversePackets).containsExactly(8L, 9L);
  }

  @Test
  void asaCountersAreReadAndAMissingOneStaysAbsent() {
    Flow flow =
        Decoded.of(
                v9(
                    0,
                    set(0, template(256, 231, 4, 232, 4, 323, 8)),
                    set(256, 4, 500, 4, 70, 8, NOW * 1000 - 1500)))
            .only();
    assertThat(List.of(flow.bytes, flow.reverseBytes, flow.packets, flow.endMillis))
        .containsExactly(500L, 70L, -1L, NOW * 1000 - 1500);
  }

  @Test
  void postCountersThatRepeatTheOthersAreNotAdded() {
    Flow flow =
        Decoded.of(
                v9(
                    0,
                    set(0, template(256, 1, 4, 2, 4, 23, 4, 24, 4)),
                    set(256, 4, 900, 4, 3, 4, 900, 4, 3)))
            .only();
    assertThat(List.of(flow.packets, flow.reversePackets)).containsExactly(3L, -1L);
  }

  @Test
  void runningTotalsCountOnce() {
    byte[] data = set(256, 4, 100, 4, NOW - 120, 4, NOW - 60, 4, 250, 4, NOW - 120, 4, NOW);
    Decoded decoded = Decoded.of(ipfix(set(2, template(256, 86, 4, 150, 4, 151, 4)), data));
    assertThat(decoded.packets()).containsExactly(100L, 150L);
    assertThat(decoded.flows().get(1).startMillis).isEqualTo((NOW - 60) * 1000);
  }

  @Test
  void everySpellingOfATimeGivesTheSameInstant() {
    long ntp = (NOW - 2 + 2_208_988_800L) << 32 | 1L << 31;
    long boot = NOW * 1000 - 60_000;
    assertThat(
            List.of(
                ipfix(set(2, template(256, 152, 8)), set(256, 8, NOW * 1000 - 1500)),
                ipfix(set(2, template(256, 154, 8)), set(256, 8, ntp)),
                ipfix(set(2, template(256, 158, 4)), set(256, 4, 1_500_000)),
                ipfix(set(2, template(256, 161, 4)), set(256, 4, 1500)),
                ipfix(set(2, template(256, 22, 4, 21, 4)), set(256, 4, 7000, 4, 8500)),
                ipfix(
                    set(3, 2, 300, 2, 1, 2, 1, 2, 160, 2, 8),
                    set(300, 8, boot),
                    set(2, template(256, 22, 4)),
                    set(256, 4, 58_500)),
                v9(0, set(0, template(256, 22, 4)), set(256, 4, Wire.UPTIME - 1500))))
        .allSatisfy(datagram ->
            assertThat(Decoded.of(datagram).only().startMillis).isEqualTo(NOW * 1000 - 1500));
  }

  @Test
  void ipv6IsTakenFromATemplateOfBothFamiliesAndIcmpHasNoPorts() {
    byte[] data = set(256, 4, 0, ip("2001:db8::5"), 1, 58, 2, 128 * 256, 8, -2L);
    Flow flow =
        Decoded.of(ipfix(set(2, template(256, 12, 4, 28, 16, 4, 1, 11, 2, 2, 8)), data)).only();
    assertThat(flow.destination()).hasToString("2001:db8::5");
    assertThat(flow.destinationPort).isEqualTo(-1);
    assertThat(flow.scaled(flow.packets)).isPositive();
  }

  @Test
  void aTemplateWithoutLengthOrWithTooManyFieldsIsRefusedAndTheRestIsRead() {
    Decoded empty =
        Decoded.of(v9(0, set(0, template(257, 2, 0)), set(257, 8, 0), PACKETS_FIRST, DATA));
    assertThat(empty.rejections())
        .containsExactly("in: offset 0: a template's fields have no length");
    assertThat(empty.packets()).containsExactly(3L);
    assertThat(Decoded.of(v9(0, set(0, 2, 256, 2, 5000))).rejections())
        .singleElement()
        .asString()
        .contains("the limit is 2048");
  }

  @Test
  void heldDataIsBounded() {
    byte[] large = v9(0, set(256, new byte[60_000]));
    Decoded decoded =
        Decoded.of(
            bytes(
                bytes(Collections.nCopies(1300, large).toArray()),
                v9(0, set(0, template(256, 2, 4, 99, 59_996)))));
    assertThat(decoded.flows().size()).isBetween(1000, 1200);
    assertThat(decoded.reading().skipped())
        .containsEntry("template-less data set", 1300L - decoded.flows().size());
  }
}
