package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.event.Signature;

class ExceptionIndexTest {
  private static final List<String> PLACES =
      List.of("10.0.0.1", "10.0.0.2", "10.0.1.1", "2001:db8::1");
  private static final List<String> NETWORKS =
      List.of("10.0.0.1", "10.0.0.2", "10.0.0.0/24", "10.0.0.0/8", "2001:db8::/32", "2001:db8::1");

  private final Random random = new Random(1);

  private <T> List<T> some(List<T> choices) {
    return Stream.generate(() -> choices.get(random.nextInt(choices.size())))
        .limit(random.nextInt(3))
        .toList();
  }

  private Exemption exception() {
    return new Exemption(
        "",
        some(List.of("a", "b")),
        some(List.of("r", "s", "t")),
        List.of(),
        some(Stream.concat(NETWORKS.stream(), Stream.of("shop")).map(Exemption::subject).toList()),
        some(NETWORKS.stream().map(Network::parse).toList()),
        some(List.of("1", "2", "1:1", "3:2:7", "NAME 1", "name 2", "na*3")),
        Instant.ofEpochSecond(random.nextInt(9)),
        "");
  }

  private Exemption.Target target() {
    List<Address> peers = some(PLACES.stream().map(Address::parse).toList());
    List<Signature> signatures =
        some(List.of(1, 2, 3)).stream()
            .map(sid -> new Signature(1, sid, 1, "Name " + sid, "", 1))
            .toList();
    String subject =
        random.nextInt(7) == 0 ? "shop" : NETWORKS.get(random.nextInt(NETWORKS.size()));
    return new Exemption.Target(
        "a",
        random.nextBoolean() ? "r" : null,
        null,
        Instant.EPOCH,
        Exemption.subject(subject),
        () -> peers,
        () -> signatures);
  }

  @Test
  void itFindsWhatTryingEachInTurnFinds() {
    int found = 0;
    for (int round = 0; round < 200; round++) {
      List<Exemption> all = Stream.generate(this::exception).limit(30).toList();
      ExceptionIndex index = new ExceptionIndex(all, _ -> true);
      for (Exemption.Target target : Stream.generate(this::target).limit(50).toList()) {
        int expected =
            IntStream.range(0, all.size())
                .filter(place -> all.get(place).covers(target))
                .findFirst()
                .orElse(-1);
        assertThat(index.first(target)).isEqualTo(expected);
        found += expected < 0 ? 0 : 1;
      }
    }
    assertThat(found).isBetween(2000, 9000);
  }

  @Test
  void onlyAnExceptionByPeerOrSignatureAloneCoversAnAlert(@TempDir Path folder) {
    CompiledRules rules =
        new RuleFixture(folder)
            .file(
                "exceptions.yaml",
"""
- {subject: 10.0.0.1, reason: only the verdicts}
- {peer: 10.0.9.1, outcome: probed, reason: only that outcome}
- {peer: 10.0.9.2, analysis: situation, until: 2027-01-02, reason: scanner}
""")
            .compile();
    Address host = Address.parse("10.0.0.1");
    Signature signature = new Signature(1, 1, 1, "x", "", 1);
    Instant now = RuleFixture.START;

    assertThat(rules.excepts("situation", now, host, Address.parse("10.0.9.1"), signature))
        .isFalse();
    assertThat(rules.excepts("situation", now, host, Address.parse("10.0.9.2"), signature))
        .isTrue();
    assertThat(rules.excepts("ddos", now, host, Address.parse("10.0.9.2"), signature)).isFalse();
    assertThat(
            rules.excepts(
                "situation", now.plusSeconds(86_400), host, Address.parse("10.0.9.2"), signature))
        .isFalse();
    assertThat(rules.exemptionUses(2)).isOne();
  }
}
