package org.netverdict.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
  @ParameterizedTest
  @CsvSource({
    "10.0.0.5, 10.0.0.5",
    "010.000.000.005, 10.0.0.5",
    "0000:0000:0000:0000:0000:ffff:0a09:0807, 10.9.8.7",
    "2001:4860:4860:0:0:0:0:8888, 2001:4860:4860::8888",
    "1:0:0:2:0:0:0:3, 1:0:0:2::3",
    "1:0:2:3:4:5:6:7, 1:0:2:3:4:5:6:7",
    "::, ::",
    "FE80::1%eth0, fe80::1"
  })
  void everySpellingPrintsInOneForm(String written, String printed) {
    assertThat(Address.parse(written)).hasToString(printed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost",
        "1",
        "1.2.3",
        "1.2.3.4.5",
        "256.1.1.1",
        "1..2.3",
        "1.2.3.4:80",
        "a:b",
        "1::2::3"
      })
  void whatIsNoLiteralIsRefused(String text) {
    assertThat(Address.tryParse(text)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "172.16.0.0/12, 172.31.255.1, true", "172.16.0.0/12, 172.32.0.1, false",
        "10.0.0.9, 10.0.0.9, true", "10.1.2.3/8, 10.9.9.9, true",
    "0.0.0.0/0, 2001:db8::1, false", "::/0, 10.0.0.1, false", "fc00::/7, fd12::1, true",
        "2001:db8::/112, 2001:db8::1:0, false"
  })
  void aNetworkHoldsAddressesOfItsOwnFamily(String network, String address, boolean inside) {
    assertThat(Network.parse(network).contains(Address.parse(address))).isEqualTo(inside);
  }

  @Test
  void theNarrowestConfiguredCellWinsAndOthersAreTheirOwnNetwork() {
    Site site =
        new Site(
            List.of(),
            Map.of(
                "plant",
                List.of(Network.parse("10.20.0.0/16")),
                "hall",
                List.of(Network.parse("10.20.4.0/22"))),
            Map.of());
    assertThat(
            Stream.of("10.20.5.1", "10.20.9.1", "10.3.2.1", "2001:db8:0:1::9")
                .map(Address::parse)
                .map(site::cellOf))
        .containsExactly("hall", "plant", "10.3.2.0/24", "2001:db8:0:1::/64");
  }
}
