package org.netverdict.connectors.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;
import org.netverdict.core.state.Migration;
import org.netverdict.core.state.StoreSpec;
import org.netverdict.core.state.StoredAs;
import org.netverdict.core.state.Superseded;

class StateUpgradeTest {
  private static final int ENTRIES = 3000;
  private static final StoreSpec<Long, First> FIRST =
      new StoreSpec<>("a/sizes", 1, Long.class, First.class);
  private static final StoreSpec<Long, String> THIRD =
      new StoreSpec<>("a/sizes", 3, Long.class, String.class);
  private static final Migration TO_SECOND =
      new Migration(
          "*/sizes",
          1,
          store ->
              store.rewrite(
                  First.class,
                  old -> old.kilobytes() == 0 ? null : new Second(old.kilobytes() * 1000L)));
  private static final Migration TO_THIRD =
      new Migration(
          "a/sizes",
          2,
          store -> {
            store.sibling("totals", 1).put("count", store.read(Long.class, Second.class).size());
            store.rewrite(Second.class, old -> old.bytes() + " bytes");
          });

  @TempDir Path folder;

  record First(int kilobytes) {}

  record Second(long bytes) {}

  @BeforeEach
  void writeTheFirstVersion() {
    try (StateFolder state = StateFolder.open(folder, List.of())) {
      for (int key = 0; key < ENTRIES; key++) {
        state.write(FIRST, (long) key, new First(key));
      }
      state.commit();
    }
  }

  @Test
  void everyStepRunsOnceAndInOrder() {
    for (int start = 0; start < 2; start++) {
      try (StateFolder state = StateFolder.open(folder, List.of(TO_THIRD, TO_SECOND))) {
        assertThat(all(state, THIRD)).hasSize(ENTRIES - 1).containsEntry(2999L, "2999000 bytes");
        assertThat(all(state, new StoreSpec<>("a/totals", 1, String.class, Integer.class)))
            .isEqualTo(Map.of("count", ENTRIES - 1));
      }
    }
  }

  @Test
  void aFailingStepUndoesThoseBeforeIt() {
    Migration failing =
        new Migration(
            "a/sizes",
            2,
            _ -> {
              throw new IOException("no room");
            });

    assertThatThrownBy(() -> StateFolder.open(folder, List.of(TO_SECOND, failing)))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll("left as it was", "version 2 of \"a/sizes\"", "no room");
    assertHoldsTheFirstVersion(folder);
  }

  @Test
  void aKillBetweenTwoStepsLosesNothing(@TempDir Path killed) {
    // The files as they are while open are what a kill leaves.
    Migration copying =
        new Migration(
            "a/sizes",
            2,
            _ -> {
              for (String name : List.of("state.db", "state.db-wal")) {
                Files.copy(folder.resolve(name), killed.resolve(name));
              }
            });
    StateFolder.open(folder, List.of(TO_SECOND, copying)).close();

    assertHoldsTheFirstVersion(killed);
  }

  @Test
  void aNewerStoreIsRefusedByNameBeforeAnythingIsRead() {
    StateFolder.open(folder, List.of(TO_SECOND, TO_THIRD)).close();

    assertThatThrownBy(() -> StateFolder.open(folder, List.of(TO_SECOND)))
        .hasMessageContainingAll("version 3 of \"a/sizes\"", "reads version 2", "newer release");
  }

  @Test
  void anEmptiedFileIsRefusedEveryTime() throws IOException {
    Files.write(folder.resolve("state.db"), new byte[0]);

    for (int start = 0; start < 2; start++) {
      assertThatThrownBy(() -> StateFolder.open(folder))
          .hasMessageContaining("state.db has been emptied");
    }
  }

  enum Renamed {
    @StoredAs("OLD")
    NEW
  }

  record RenamedRecord(@StoredAs("kilobytes") int size, @StoredAs("kind") Renamed sort) {}

  static final class RenamedClass {
    @StoredAs("kilobytes")
    int size;
  }

  @Test
  void aRenamedFieldKeepsItsStoredName() throws IOException {
    record Stored(int kilobytes, String kind) {}
    byte[] bytes = StateCodec.encode(new Stored(7, "OLD"));

    assertThat(StateCodec.encode(new RenamedRecord(7, Renamed.NEW))).isEqualTo(bytes);
    assertThat(StateCodec.decode(bytes, RenamedRecord.class))
        .isEqualTo(new RenamedRecord(7, Renamed.NEW));
    assertThat(StateCodec.decode(bytes, RenamedClass.class).size).isEqualTo(7);
  }

  record OldTick(long second) implements Event, Superseded<Event> {
    @Override
    public Event current() {
      return new Tick(time());
    }

    @Override
    public Instant time() {
      return Instant.ofEpochSecond(second);
    }

    @Override
    public String kind() {
      return "tick";
    }

    @Override
    public void describe(int record, Fields fields) {}
  }

  @Test
  void aSupersededEventIsReadAsTodaysAndAnUnknownOneIsNamed() throws IOException {
    assertThat(StateCodec.decode(StateCodec.encode(new OldTick(5)), Event.class))
        .isEqualTo(new Tick(Instant.ofEpochSecond(5)));
    assertThatThrownBy(
            () -> StateCodec.decode(StateCodec.encode(Map.of("@c", "tick/9")), Event.class))
        .hasMessageContaining("\"tick/9\", which this release does not know");
    assertThatThrownBy(
            () -> StateCodec.decode(StateCodec.encode(Map.of("@c", "java.io.File")), Event.class))
        .isInstanceOf(IOException.class);
  }

  private static void assertHoldsTheFirstVersion(Path folder) {
    try (StateFolder state = StateFolder.open(folder, List.of())) {
      assertThat(all(state, FIRST)).hasSize(ENTRIES).containsEntry(2999L, new First(2999));
    }
  }

  private static <K, V> Map<K, V> all(StateFolder state, StoreSpec<K, V> store) {
    Map<K, V> entries = new HashMap<>();
    state.read(store, entries::put);
    return entries;
  }
}
