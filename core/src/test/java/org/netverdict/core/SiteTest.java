package org.netverdict.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;

class SiteTest {
  private final Problems problems = new Problems();

  @Test
  void theNarrowestAssetStandsAndMakesItsAddressesHome() {
    Site site =
        site(
            "assets",
            List.of(
                Map.of("address", "192.0.2.0/29", "role", "Scanner", "tags", List.of("a", "b")),
                Map.of("address", "192.0.2.5", "name", "shop", "owner", "sales")));

    assertThat(problems.messages()).isEmpty();
    assertThat(site.roleOf(Address.parse("192.0.2.4"))).isEqualTo("scanner");
    assertThat(site.assets().get(Address.parse("192.0.2.4")).tags()).containsExactly("a", "b");
    assertThat(site.roleOf(Address.parse("192.0.2.5"))).isEmpty();
    assertThat(site.assets().get(Address.parse("192.0.2.5")).owner()).isEqualTo("sales");
    assertThat(site.isHome(Address.parse("192.0.2.7"))).isTrue();
    assertThat(site.isHome(Address.parse("192.0.2.8"))).isFalse();
    assertThat(site.homeStated()).isFalse();
  }

  @Test
  void anUnknownRoleOrAnalysisIsAnError() {
    site("assets", List.of(Map.of("address", "192.0.2.5", "role", "printer")));
    site("analyses", List.of("dos"));
    site("analyses", List.of());

    assertThat(problems.messages())
        .satisfiesExactly(
            message -> assertThat(message).contains("one of backup, gateway", "\"printer\""),
            message -> assertThat(message).contains("there is no analysis \"dos\""),
            message -> assertThat(message).contains("name at least one"));
  }

  @Test
  void choosingAnalysesLeavesThoseThatServeTheSitesRules() {
    Site site = site("analyses", List.of("health"));

    assertThat(site.runs("ddos")).isFalse();
    assertThat(site.runs("groups")).isTrue();
    assertThat(Site.DEFAULT.runs("ddos")).isTrue();
    assertThat(site.fingerprint()).isNotEqualTo(Site.DEFAULT.fingerprint());
  }

  private Site site(String key, Object value) {
    return Site.from(new Section(node(Map.of(key, value)), Path.of(""), problems));
  }

  private static Node node(Object value) {
    return switch (value) {
      case List<?> list -> new Node.Items("", list.stream().map(SiteTest::node).toList());
      case Map<?, ?> map -> {
        Map<String, Node> entries = new HashMap<>();
        map.forEach((key, each) -> entries.put(key.toString(), node(each)));
        yield new Node.Entries("", entries);
      }
      default -> new Node.Text("", value.toString());
    };
  }
}
