package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.service.Alerts.append;
import static org.netverdict.app.service.Alerts.lines;
import static org.netverdict.app.service.Alerts.numbers;

import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowedFilesTest extends RigTestBase {
  private static final String LOG = "ids: {file: alert.log}";

  private Path log() {
    return folder.resolve("alert.log");
  }

  private Path rotated(String suffix) {
    return folder.resolve("alert.log" + suffix);
  }

  @Test
  void aMissingFileIsWaitedForAndAHalfWrittenLineSurvivesACrash() throws Exception {
    rig.start(LOG);
    String fourth = lines(4, 4);
    append(log(), lines(1, 3) + fourth.substring(0, fourth.length() - 2));
    rig.await(3);
    rig.crash();
    rig.restart();
    append(log(), fourth.substring(fourth.length() - 2) + lines(5, 5));

    assertThat(rig.await(5)).isEqualTo(numbers(1, 5));
    assertThat(rig.input().rejected()).isZero();
  }

  @Test
  void aRenamedFileIsFinishedAndItsSuccessorRead() throws Exception {
    append(log(), lines(1, 20));
    rig.start(LOG);
    rig.await(20);
    Files.move(log(), folder.resolve("elsewhere"));
    append(folder.resolve("elsewhere"), lines(21, 25));
    append(log(), lines(26, 30));

    assertThat(rig.await(30)).isEqualTo(numbers(1, 30));
  }

  @ParameterizedTest
  @ValueSource(strings = {"alert.log", "'alert.log*'"})
  void copyAndTruncateLosesAndRepeatsNothing(String pattern) throws Exception {
    append(log(), lines(1, 20));
    rig.start("ids: {file: " + pattern + "}");
    rig.await(20);
    // These lines are in the copy only, as if written just before it was made.
    Files.writeString(rotated(".1"), lines(1, 25));
    Files.writeString(log(), lines(26, 60));
    rig.await(60);
    append(log(), lines(61, 61));

    assertThat(rig.await(61)).isEqualTo(numbers(1, 61));
  }

  @Test
  void rotationsWhileTheServiceIsDownLoseNothing() throws Exception {
    Files.writeString(rotated(".9"), lines(100, 101));
    Files.setLastModifiedTime(rotated(".9"), FileTime.from(Alerts.LONG_AGO));
    append(log(), lines(1, 10));
    rig.start(LOG);
    rig.await(10);
    rig.stop();
    try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(rotated(".3.gz")))) {
      packed.write(lines(1, 15).getBytes(UTF_8));
    }
    Files.writeString(rotated(".2"), lines(16, 20));
    Files.writeString(rotated(".1"), lines(21, 22));
    Files.writeString(log(), lines(23, 50));
    rig.restart();
    rig.await(50);
    Await.until("all are counted", () -> rig.input().events() == 40);
    assertThat(rig.input().lastEvent()).isEqualTo(Alerts.LONG_AGO.plusSeconds(50).toEpochMilli());
    rig.crash();
    rig.restart();
    append(log(), lines(51, 51));

    assertThat(rig.await(51)).isEqualTo(numbers(1, 51));
  }

  @Test
  void anOldBacklogThatIsRotatedBeforeItIsAllReadIsFinished() throws Exception {
    String last = lines(11, 11);
    Files.writeString(log(), lines(1, 10) + last.substring(0, 20));
    Files.setLastModifiedTime(log(), FileTime.from(Alerts.LONG_AGO));
    rig.start(LOG);
    rig.await(10);
    rig.stop();
    append(log(), last.substring(20));
    Files.setLastModifiedTime(Files.move(log(), rotated(".1")), FileTime.from(Alerts.LONG_AGO));
    rig.restart();

    assertThat(rig.await(11)).isEqualTo(numbers(1, 11));
  }

  @Test
  void aNewLogInTheSameInodeIsReadFromItsStartEvenBehindTheSameBanner() throws Exception {
    String banner = "Commencing packet processing (pid=1)\n".repeat(40);
    Files.writeString(log(), banner + lines(1, 5));
    rig.start(LOG);
    rig.await(5);
    rig.stop();
    Files.writeString(log(), banner + lines(6, 20));
    rig.restart();

    assertThat(rig.await(20)).isEqualTo(numbers(1, 20));
  }

  @Test
  void aWriterThatKeepsItsPlaceAfterTruncationIsStillFollowed() throws Exception {
    try (FileChannel writer =
        FileChannel.open(log(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      long place = writer.write(UTF_8.encode(lines(1, 1000)));
      rig.start(LOG);
      rig.await(1000);
      writer.truncate(0).write(UTF_8.encode(lines(1001, 1002)), place);
    }

    assertThat(rig.await(1002)).isEqualTo(numbers(1, 1002));
  }

  @Test
  void theFilesOfAGlobAndOtherInputsMergeByTimeThroughCrashes() throws Exception {
    List<StringBuilder> texts = Stream.generate(StringBuilder::new).limit(3).toList();
    Random random = new Random(1);
    for (int number = 1; number <= 60_000; number++) {
      texts.get(random.nextInt(10) < 8 ? 0 : 1 + random.nextInt(2)).append(lines(number, number));
    }
    Files.writeString(folder.resolve("a.log"), texts.get(0));
    Files.writeString(folder.resolve("b.log"), texts.get(1));
    Files.createDirectory(folder.resolve("drop"));
    Files.setLastModifiedTime(
        Files.writeString(folder.resolve("drop/c.txt"), texts.get(2)),
        FileTime.from(Alerts.LONG_AGO));
    rig.start("ids: {file: '*.log'}, more: {directory: drop}");
    rig.await(1);
    rig.crash();
    rig.restart();

    assertThat(rig.await(60_000)).isEqualTo(numbers(1, 60_000));
  }

  @ParameterizedTest
  @ValueSource(strings = {"file: 'logs/*.log'", "directory: logs"})
  void aBacklogOfManyFilesIsReadInTimeOrder(String input) throws Exception {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    StringBuilder throughout = new StringBuilder();
    for (int hour = 0; hour < 600; hour++) {
      Files.writeString(logs.resolve("outer-" + hour + ".log"), lines(3 * hour + 1, 3 * hour + 1));
      Files.writeString(logs.resolve("inner-" + hour + ".log"), lines(3 * hour + 2, 3 * hour + 2));
      throughout.append(lines(3 * hour + 3, 3 * hour + 3));
    }
    Files.writeString(logs.resolve("whole.log"), throughout);
    for (String name : logs.toFile().list()) {
      Files.setLastModifiedTime(
          logs.resolve(name), FileTime.from(Alerts.LONG_AGO.plusSeconds(3600)));
    }

    rig.start("ids: {" + input + "}");
    assertThat(rig.await(1800)).isEqualTo(numbers(1, 1800));
    append(logs.resolve("inner-7.log"), lines(1801, 1801));
    assertThat(rig.await(1801)).isEqualTo(numbers(1, 1801));
  }

  @Test
  void manyLogsThatAreAllBeingWrittenAreFollowedThroughARestart() throws Exception {
    for (int round = 0; round < 3; round++) {
      for (int sensor = 1; sensor <= 50; sensor++) {
        append(folder.resolve(sensor + ".log"), lines(50 * round + sensor, 50 * round + sensor));
      }
      if (round < 2) {
        rig.start("ids: {file: '*.log'}");
      }
      rig.await(50 * round + 50);
      if (round == 0) {
        rig.stop();
      }
    }
    assertThat(rig.await(150)).containsExactlyInAnyOrderElementsOf(numbers(1, 150));
  }

  @Test
  void aDamagedLineIsADeadLetterWithItsPlace() throws Exception {
    append(log(), lines(1, 2) + lines(3, 3).replace("10.0.0.5", "10.0.0.555") + lines(4, 4));
    rig.start(LOG);

    assertThat(rig.await(3)).containsExactly(1, 2, 4);
    assertThat(deadLetters(1))
        .singleElement()
        .satisfies(letter -> assertThat(letter.place()).endsWith("alert.log:3"));
  }
}
