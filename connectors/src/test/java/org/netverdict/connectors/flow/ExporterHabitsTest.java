package org.netverdict.connectors.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.connectors.flow.Wire.NOW;
import static org.netverdict.connectors.flow.Wire.bytes;
import static org.netverdict.connectors.flow.Wire.ip;
import static org.netverdict.connectors.flow.Wire.set;
import static org.netverdict.connectors.flow.Wire.template;
import static org.netverdict.connectors.flow.Wire.v9;

import org.junit.jupiter.api.Test;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

class ExporterHabitsTest {
  private static final byte[] FIREWALL =
      set(0, template(256, 233, 1, 152, 8, 323, 8, 231, 4, 298, 4));

  private static byte[] event(int kind, int second, int packets) {
    return set(
        256,
        1,
        kind,
        8,
        (NOW - 200) * 1000,
        8,
        (NOW - 200 + second) * 1000,
        4,
        60 * packets,
        4,
        packets);
  }

  @Test
  void aFirewallsTeardownAddsOnlyWhatItsUpdatesHaveNotSaid() {
    Decoded decoded =
        Decoded.of(v9(0, FIREWALL, event(5, 60, 600), event(5, 120, 500), event(2, 130, 1200)));
    assertThat(decoded.packets()).containsExactly(600L, 500L, 100L);
    assertThat(decoded.flows())
        .extracting(flow -> flow.endMillis - flow.startMillis)
        .containsExactly(60_000L, 60_000L, 10_000L);
    assertThat(Decoded.of(v9(0, FIREWALL, event(2, 130, 1200))).packets()).containsExactly(1200L);
  }

  @Test
  void aRateForTheWholeSystemHoldsInOtherDomains() {
    byte[] options = set(1, 2, 300, 2, 4, 2, 8, 2, 1, 2, 4, 2, 48, 2, 2, 2, 50, 2, 4);
    byte[] rate = v9(0, options, set(300, 4, 0, 2, 1, 4, 1000));
    byte[] sampled = v9(1, set(0, template(256, 2, 4, 48, 2)), set(256, 4, 5, 2, 1));
    byte[] unsampled = v9(2, set(0, template(256, 2, 4)), set(256, 4, 5));
    assertThat(Decoded.of(bytes(rate, sampled, unsampled)).packets()).containsExactly(5000L, 5L);
  }

  @Test
  void directionTranslationAndIcmpTypeAreKept() {
    byte[] layout = set(0, template(256, 12, 4, 226, 4, 61, 1, 4, 1, 32, 2));
    Flow flow =
        Decoded.of(
                v9(
                    0,
                    layout,
                    set(256, ip("203.0.113.2"), ip("192.168.88.10"), 1, 1, 1, 1, 2, 0x0303)))
            .only();
    assertThat(Address.v4(flow.translatedDestination)).hasToString("192.168.88.10");
    assertThat(flow.egress).isTrue();
    assertThat(flow.icmpType).isEqualTo(3);
  }

  @Test
  void anExporterWithoutFlagsOrPacketCountsIsNamedOnce() {
    byte[] record = set(256, 1, 6, 4, 900);
    assertThat(
            Decoded.of(v9(0, set(0, template(256, 4, 1, 1, 4)), record, record))
                .reading()
                .assumptions())
        .satisfiesExactly(
            flags -> assertThat(flags).contains("no TCP flags"),
            counts -> assertThat(counts).contains("no packet counts"));
  }
}
