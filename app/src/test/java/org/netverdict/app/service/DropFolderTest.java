package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.service.Alerts.append;
import static org.netverdict.app.service.Alerts.lines;
import static org.netverdict.app.service.Alerts.numbers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.event.HostScan;

class DropFolderTest extends RigTestBase {
  private static final String SCAN_START =
      """
      <?xml version="1.0"?>
      <nmaprun scanner="nmap" args="nmap 10.0.0.7" start="1740823200" version="7.93">
      <scaninfo type="syn" protocol="tcp" numservices="1" services="22"/>
      <host><status state="up" reason="arp-response"/><address addr="10.0.0.7" addrtype="ipv4"/>
      <ports><port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port></ports></host>
      """;
  private static final String SCAN_END =
      """
      <runstats><finished time="1740823260" exit="success"/><hosts up="1" down="0" total="1"/></runstats>
      </nmaprun>
      """;

  @BeforeEach
  void makeFolder() throws IOException {
    Files.createDirectory(folder.resolve("drop"));
  }

  private Path drop(String name, String content) throws IOException {
    Path draft = Files.writeString(folder.resolve("draft"), content);
    Files.setLastModifiedTime(draft, FileTime.from(Instant.now().minusSeconds(60)));
    return Files.move(draft, folder.resolve("drop").resolve(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"directory: drop", "file: 'drop/*'"})
  void aScanStillBeingWrittenIsWaitedFor(String input) throws Exception {
    Path scan = drop("scan.xml", SCAN_START);
    drop("alerts.txt", lines(1, 1));
    rig.start("scans: {" + input + "}");
    rig.await(1);
    assertThat(List.copyOf(rig.events)).noneMatch(HostScan.class::isInstance);

    append(scan, SCAN_END);

    Await.until("the scan is read", () -> rig.input().events() == 2);
    assertThat(rig.events.get(1).time()).isEqualTo(Instant.ofEpochSecond(1740823260));
    assertThat(rig.input().rejected()).isZero();
  }

  @Test
  void aFileIsReadOnceThroughRestartsRenamesAndGrowth() throws Exception {
    Path first = drop("one.txt", lines(1, 3));
    drop(".hidden", lines(100, 100));
    drop("upload.part", lines(101, 101));
    rig.start("old: {directory: drop}");
    rig.await(3);
    rig.crash();
    drop("copy.txt", lines(1, 3));
    append(first, lines(4, 5));
    rig.restart();

    assertThat(rig.await(5)).isEqualTo(numbers(1, 5));
    assertThat(first).exists();
  }

  @Test
  void aFileOfNoKnownFormatIsADeadLetterAndCanBeReplayed() throws Exception {
    drop("notes.txt", "nothing of use\n");
    rig.start("old: {directory: drop}");
    assertThat(deadLetters(1).get(0).reason()).contains("not recognised").doesNotContain("--");

    rig.deadLetters().requestReplay(letter -> true);

    Await.until("it is read again", () -> rig.input().rejected() == 2);
  }
}
