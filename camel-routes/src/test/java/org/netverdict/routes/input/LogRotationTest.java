package org.netverdict.routes.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.routes.input.SecondsFormat.lines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.event.Event;
import org.netverdict.core.merge.Feed;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

class LogRotationTest {
  @TempDir Path folder;
  private final State state = State.inMemory();

  private FollowedFiles start(String pattern) {
    Node settings = new Node.Entries("", Map.of("file", new Node.Text("", pattern)));
    FollowedFiles files = new FollowedFiles(new Section(settings, folder, new Problems()));
    files.open(SecondsFormat.context(state, folder, new ArrayList<>()));
    return files;
  }

  /** Starts, reads all that there is, and stops. */
  private List<Integer> run() {
    List<Event> events = new ArrayList<>();
    try (FollowedFiles files = start("alert.log")) {
      files.newFeeds().forEach(feed -> drain(feed, events));
    }
    return SecondsFormat.seconds(events);
  }

  private static Feed.Supply drain(Feed feed, List<Event> into) {
    Feed.Supply supply = feed.read(into);
    return supply == Feed.Supply.MORE ? drain(feed, into) : supply;
  }

  private Store<Integer, LogPosition> bookmarks() {
    return state.store(
        new StoreSpec<>("bookmarks", 1, Integer.class, LogPosition.class), 1, (_, _) -> true);
  }

  private void twoDaysPass() {
    bookmarks().forEach((_, bookmark) -> bookmark.seen = bookmark.seen.minus(Duration.ofDays(2)));
  }

  @Test
  void aLogThatWasRotatedInALongDowntimeIsNotReadAgain() throws IOException {
    Path log = Files.writeString(folder.resolve("alert.log"), lines(1, 1000));
    assertThat(run()).hasSize(1000);
    twoDaysPass();
    Files.writeString(log, lines(1001, 1001), StandardOpenOption.APPEND);
    Files.move(log, folder.resolve("alert.log.1"));
    Files.writeString(log, lines(1002, 1002));

    assertThat(run()).containsExactlyInAnyOrder(1001, 1002);
    assertThat(run()).isEmpty();
  }

  @Test
  void aShortCopyStaysKnownForAsLongAsItIsThere() throws IOException {
    Path log = Files.writeString(folder.resolve("alert.log"), lines(1, 1000));
    run();
    Files.writeString(folder.resolve("alert.log.1"), lines(1, 900));
    for (int day = 1; day <= 3; day++) {
      twoDaysPass();
      Files.writeString(log, lines(2000 + day, 2000 + day));
      assertThat(run()).containsExactly(2000 + day);
    }
  }

  @Test
  void theBookmarksOfLogsThatAreGoneAreUsedAgain() throws IOException {
    for (int day = 1; day <= 5; day++) {
      Files.writeString(folder.resolve("alert.log"), lines(day, day));
      assertThat(run()).containsExactly(day);
      twoDaysPass();
    }
    assertThat(bookmarks().size()).isOne();
  }

  @Test
  void eachFileOfABacklogSaysWhenItStartsAndEndsOnceItIsRead() throws IOException {
    for (int file = 1; file <= 100; file++) {
      Path log = Files.writeString(folder.resolve(file + ".log"), lines(10 * file, 10 * file + 1));
      Files.setLastModifiedTime(log, FileTime.from(Instant.ofEpochSecond(5000)));
    }
    List<Event> events = new ArrayList<>();
    try (FollowedFiles files = start("*.log")) {
      List<Feed> feeds = new ArrayList<>(files.newFeeds());
      feeds.sort(Comparator.comparing(Feed::notBefore));

      assertThat(feeds.getFirst().notBefore()).isEqualTo(Instant.ofEpochSecond(10));
      assertThat(feeds).extracting(feed -> drain(feed, events)).containsOnly(Feed.Supply.ENDED);
    }
    assertThat(SecondsFormat.seconds(events)).hasSize(200).isSorted();
  }
}
