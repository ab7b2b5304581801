package org.netverdict.connectors.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;

class YamlReaderTest {
  private final Problems problems = new Problems();

  private Site site(byte[] yaml) {
    Section settings =
        new Section(new YamlReader().read("site.yaml", yaml, problems), Path.of(""), problems);
    Site site = Site.from(settings);
    settings.rejectUnknownKeys();
    return site;
  }

  @Test
  void noBreakSpacesFromAWebPageAreBlanks() {
    String yaml = "assets:\n  - address: 192.0.2.5\n    name: web shop\n";
    assertThat(site(yaml.replace(' ', '\u00a0').getBytes(UTF_8)).assets().values())
        .singleElement()
        .satisfies(asset -> assertThat(asset.name()).isEqualTo("web shop"));
    assertThat(problems.messages()).isEmpty();
  }

  @Test
  void everyMistakeIsReportedAtOnceWithItsLineAndTheNearestKey() {
    site(
        """
        home_networks: [10.0.0.0/8, 10.0.0/8]
        assets:
          - address: 10.0.0.5
            critcality: high
          - {name: shop}
        cells: {}
        cells: {}
        """
            .getBytes(UTF_8));
    assertThat(problems.messages())
        .containsExactlyInAnyOrder(
            "site.yaml:1: home_networks: \"10.0.0/8\" is not an address or a network such as"
                + " 10.0.0.0/8",
            "site.yaml:4: unknown key \"critcality\" in assets[1]; did you mean \"criticality\"?",
            "site.yaml:5: assets[2].address: a value is needed",
            "site.yaml:7: \"cells\" is already set at site.yaml:6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aFileSavedOnWindowsReadsTheSame(String encoding) {
    Site site =
        site("\uFEFFhome_networks:\r\n  - 192.0.2.0/24\r\n".getBytes(Charset.forName(encoding)));
    assertThat(problems.messages()).isEmpty();
    assertThat(site.homeNetworks()).containsExactly(Network.parse("192.0.2.0/24"));
  }

  @Test
  void aSyntaxErrorNamesItsLineAndDoesNotQuoteIt() {
    site("cells:\n  a: 10.0.0.0/8\n\tpassword: hunter2\n".getBytes(UTF_8));
    assertThat(problems.messages())
        .singleElement()
        .asString()
        .startsWith("site.yaml:3: not valid YAML")
        .doesNotContain("hunter2");
  }
}
