package org.netverdict.app.rescan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.app.config.Configuration;
import org.netverdict.core.Address;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;

class RescanListTest {
  private static final Address HOST = Address.parse("10.0.0.5");
  private static final Instant NOON = Instant.parse("2027-01-02T12:00:00Z");

  @TempDir Path folder;

  private RescanList open() throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("netverdict.yaml"),
            "home_networks: [10.0.0.0/24]\nscan: {timezone: Asia/Tokyo, max_tries: 2}\n");
    return new RescanList(folder.resolve("list"), Configuration.forFiles(config).scan());
  }

  private static List<Verdict> verdict(Instant time, Map<String, Object> evidence) {
    return List.of(
        new Verdict(
            "",
            time,
            "",
            "scan",
            "congestion",
            Subject.of(HOST),
            Severity.LOW,
            false,
            false,
            false,
            "",
            "",
            "",
            "",
            null,
            List.of(),
            "",
            evidence));
  }

  @Test
  void congestionWaitsForTheLocalQuietHourAndSurvivesTheFile() throws IOException {
    RescanList list = open();
    list.accept(verdict(NOON, Map.of("rescan", "quiet_hour")));
    list.save();
    assertThat(open().waiting()).containsEntry(HOST, Instant.parse("2027-01-02T18:00:00Z"));
  }

  @Test
  void replayedAndOlderVerdictsChangeNothingAndTriesRunOut() throws IOException {
    RescanList list = open();
    list.accept(verdict(NOON, Map.of("rescan", "soon")));
    list.accept(verdict(NOON, Map.of("rescan", "soon")));
    list.accept(verdict(NOON.minusSeconds(60), Map.of()));
    assertThat(list.waiting()).containsOnlyKeys(HOST);
    list.accept(verdict(NOON.plusSeconds(600), Map.of("rescan", "soon")));
    assertThat(list.waiting()).isEmpty();
    assertThat(list.describe()).contains("1 reached scan.max_tries");
  }

  @Test
  void anAddressAddedByHandIsDueAndAnythingElseIsNamed() throws IOException {
    Files.writeString(folder.resolve("list"), "\uFEFF10.0.0.5  # the camera\r\n");
    assertThat(open().dueBy(NOON)).containsExactly(HOST);
    Files.writeString(folder.resolve("list"), "10.0.0.5\ncamera\n");
    assertThatThrownBy(this::open).hasMessageContaining("list:2: \"camera\" is not an address");
  }
}
