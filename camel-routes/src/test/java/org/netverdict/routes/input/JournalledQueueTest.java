package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.state.State;

class JournalledQueueTest {
  @TempDir Path folder;
  private final List<String> log = new ArrayList<>();
  private State state = State.inMemory();

  private JournalledQueue open() throws IOException {
    return JournalledQueue.forSyslog(SecondsFormat.context(state, folder, log));
  }

  private static void offer(JournalledQueue queue, int first, int last) {
    MessageBuffer buffer = new MessageBuffer(ByteBuffer.allocate(1 << 20), 0);
    buffer.bytes().put(SecondsFormat.lines(first, last).getBytes(UTF_8));
    buffer.keepMessage(Address.parse("2001:db8::1"));
    assertThat(queue.offer(buffer.take(), Duration.ZERO)).isTrue();
  }

  private static List<Integer> read(JournalledQueue queue) {
    List<Event> events = new ArrayList<>();
    while (!queue.isEmpty()) {
      queue.read(events);
    }
    return SecondsFormat.seconds(events);
  }

  @Test
  void whatWasNotReadComesOnceAndBeforeWhatIsNew() throws IOException {
    try (JournalledQueue queue = open()) {
      offer(queue, 1, 2);
      assertThat(read(queue)).containsExactly(1, 2);
      offer(queue, 3, 4);
      queue.checkpointed();
    }
    try (JournalledQueue queue = open()) {
      offer(queue, 5, 5);
      queue.checkpointed();
      assertThat(read(queue)).containsExactly(3, 4, 5);
      queue.checkpointed();
    }
    assertThat(folder.resolve("syslog")).isEmptyDirectory();
  }

  @Test
  void aJournalCutAtAnyByteGivesItsWholeBatches() throws IOException {
    try (JournalledQueue queue = open()) {
      offer(queue, 1, 1);
      offer(queue, 2, 2);
    }
    Path file = folder.resolve("syslog/0.v1");
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      state = State.inMemory();
      try (JournalledQueue queue = open()) {
        offer(queue, 3, 3);
        assertThat(read(queue)).isEqualTo(length < whole.length / 2 ? List.of(3) : List.of(1, 3));
        queue.checkpointed();
      }
      assertThat(folder.resolve("syslog")).isEmptyDirectory();
    }
  }

  @Test
  void filesAreRemovedWhileMessagesKeepComing() throws IOException {
    try (JournalledQueue queue = open()) {
      offer(queue, 1, 1);
      for (int round = 0; round < 30; round++) {
        offer(queue, 100_000, 199_999);
        queue.read(new ArrayList<>());
        queue.checkpointed();
        assertThat(folder.resolve("syslog").toFile().list()).hasSizeBetween(1, 2);
      }
    }
  }

  @Test
  void messagesGoOnWhenTheDiskRefuses() throws IOException {
    folder = Files.createFile(folder.resolve("no folder"));
    try (JournalledQueue queue = open()) {
      offer(queue, 1, 1);
      assertThat(read(queue)).containsExactly(1);
    }
    assertThat(log).singleElement().asString().contains("a kill could lose messages");
  }
}
