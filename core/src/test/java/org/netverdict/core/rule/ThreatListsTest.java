package org.netverdict.core.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Address;
import org.netverdict.core.config.Problems;

class ThreatListsTest {
  private final Problems problems = new Problems();

  private ThreatLists read(String text) {
    return ThreatLists.read(Map.of("lists/threats/feed.txt", text.getBytes(UTF_8)), problems);
  }

  private static List<String> listed(ThreatLists lists, String... addresses) {
    return Stream.of(addresses).filter(one -> lists.listing(Address.parse(one)) != null).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "198.51.100.7",
        "\uFEFF 198.51.100.7\t# seen with 192.0.2.1\r\n",
        "02.01.2027 10:00;198.51.100.7;443",
        "203.0.113.1, 198.51.100.7",
        "198.51.100.4-198.51.100.7",
        "; Expires: soon 192.0.2.1\n198.51.100.4/30 ; SBL1\n",
        "{\"cidr\":\"198.51.100.4/30\",\"sblid\":\"SBL1\",\"rir\":\"arin\"}\n"
            + "{\"type\":\"metadata\",\"timestamp\":1700000000,\"records\":1}\n",
        "####\n\"first_seen_utc\",\"dst_ip\",\"dst_port\",\"malware\"\n"
            + "\"2027-01-02 10:00:00\",\"198.51.100.7\",\"443\",\"Bot\"\n# END 1 entries",
        "# Firstseen,DstIP,DstPort\n2027-01-02 10:00:00,198.51.100.7,447",
        "\"2027-01-02 10:00:00\", \"7\", \"198.51.100.7:8080\", \"ip:port\","
            + " \"http://192.0.2.1/\"\n"
            + "\"2027-01-02 10:00:00\", \"8\", \"bad.example\", \"domain\", \"None\"",
        "\"9\",\"2027-01-02 10:00:00\",\"http://198.51.100.7:4711/a-b.sh\",\"online\"",
      })
  void aListIsReadAsItIsPublished(String text) {
    ThreatLists lists = read(text);

    assertThat(problems.messages()).isEmpty();
    assertThat(listed(lists, "198.51.100.3", "198.51.100.7", "198.51.100.8", "192.0.2.1"))
        .containsExactly("198.51.100.7");
    assertThat(lists.listing(Address.parse("198.51.100.7"))).isEqualTo("feed.txt");
  }

  @Test
  void nestedNetworksOfBothFamiliesKeepTheirEdges() {
    ThreatLists lists =
        read("2001:db8::/32\n2001:db8:1::/48\n[2001:dba::5]:443\n198.18.0.0/15\n198.18.3.0/24\n");

    assertThat(listed(lists, "2001:db8:ffff::1", "2001:db9::", "2001:dba::5", "2001:db7::1"))
        .containsExactly("2001:db8:ffff::1", "2001:dba::5");
    assertThat(listed(lists, "198.17.255.255", "198.18.0.0", "198.19.255.255", "198.20.0.0"))
        .containsExactly("198.18.0.0", "198.19.255.255");
  }

  @Test
  void thePrivateRangesOfAFirewallsListAreNoThreat() {
    assertThat(listed(read("10.0.0.0/8\n100.64.0.0/10"), "10.1.2.3", "100.64.0.1")).isEmpty();
  }

  @Test
  void aListThatIsEmptyTodayIsNoMistake() {
    read("# nothing\n\"first_seen_utc\",\"dst_ip\"\n");
    assertThat(problems.messages()).isEmpty();
  }

  @Test
  void aMistypedAddressAndAnErrorPageAreNamed() {
    read("198.51.100.7\n198.51.100.700\n");
    read("<html>\n<h1>429 Too Many Requests</h1>\n</html>\n");

    assertThat(problems.messages())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("lists/threats/feed.txt:2: \"198.51.100.700\""),
            second -> assertThat(second).contains("no line holds an IP address"));
  }

  @Test
  void aMillionEntriesAreAllFoundAndTheirNeighboursAreNot() {
    IntFunction<Address> entry = number -> Address.v4((11 << 24) + 1000 * number);
    ThreatLists lists =
        read(
            IntStream.range(0, 1_000_000)
                .mapToObj(number -> entry.apply(number).toString())
                .collect(Collectors.joining("\n")));

    assertThat(IntStream.range(0, 1_000_000).mapToObj(entry))
        .allMatch(one -> lists.listing(one) != null && lists.listing(0, one.low() + 1) == null);
  }
}
