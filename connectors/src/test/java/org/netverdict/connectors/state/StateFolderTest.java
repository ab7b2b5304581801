package org.netverdict.connectors.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.state.StoreSpec;

class StateFolderTest {
  private static final StoreSpec<Long, String> TEXTS =
      new StoreSpec<>("texts", 1, Long.class, String.class);

  @TempDir Path folder;

  private record Odd(Subject subject, Duration length, double level, Severity severity) {
    public boolean isBig() {
      return level > 1;
    }

    public String getName() {
      return "not a field";
    }
  }

  private static final class Holder {
    final double[] levels = {1, 2};
    final Map<Integer, Odd> byPort = new HashMap<>();
    Set<String> names = Set.of();
    @Nullable Instant seen = Instant.EPOCH;
    transient int scratch;
  }

  @Test
  void recordsAndPlainClassesComeBackAsTheyWere() {
    Holder holder = new Holder();
    holder.levels[0] = Double.NaN;
    holder.levels[1] = Double.NEGATIVE_INFINITY;
    Subject network = Subject.of(Network.parse("2001:db8::/32"));
    holder.byPort.put(22, new Odd(network, Duration.ofMillis(-1500), Double.NaN, Severity.HIGH));
    holder.names = new LinkedHashSet<>(List.of("z", "a", "m"));
    holder.seen = null;
    holder.scratch = 5;

    Holder back = roundTrip(Subject.of("10.0.0.1"), holder, Holder.class);

    assertThat(Arrays.equals(back.levels, holder.levels)).isTrue();
    assertThat(back.byPort).isEqualTo(holder.byPort);
    assertThat(back.seen).isNull();
    assertThat(back.names).containsExactly("z", "a", "m");
    assertThat(back.scratch).isZero();
  }

  @Test
  void aVerdictComesBackEqual() {
    Verdict verdict =
        new Verdict(
            "id",
            Instant.parse("2027-01-02T03:04:05.123456789Z"),
            "incident",
            "ddos",
            "attack",
            Subject.of("ff02::1"),
            Severity.CRITICAL,
            false,
            true,
            true,
            "text",
            "",
            "rule",
            "v",
            new ModelId("m", "1"),
            List.of(Address.parse("255.255.255.255")),
            "",
            Map.of(
                "int",
                5,
                "long",
                5L << 40,
                "real",
                5.0,
                "list",
                List.of(-1, "a", Map.of("b", true))));

    assertThat(roundTrip(Subject.of("a name"), verdict, Verdict.class)).isEqualTo(verdict);
  }

  @Test
  void onlyCommittedWritesAreSeenAndKept() {
    try (StateFolder state = StateFolder.open(folder)) {
      for (long key = 0; key < 1000; key++) {
        state.write(TEXTS, key, "kept");
      }
      state.delete(TEXTS, 255L);
      state.commit();
      state.write(TEXTS, 254L, "lost");
      assertThat(state.committed(TEXTS, 254, 2)).isEqualTo(Map.of(254L, "kept", 256L, "kept"));
    }
    try (StateFolder state = StateFolder.open(folder)) {
      assertThat(state.committed(TEXTS, 0, 5000).values()).hasSize(999).containsOnly("kept");
    }
  }

  @Test
  void everyCommitIsThereAfterAKill() throws IOException {
    Path live = folder.resolve("0");
    for (long round = 1; round <= 30; round++) {
      Path killed = Files.createDirectory(folder.resolve("" + round));
      try (StateFolder state = StateFolder.open(live)) {
        assertThat(state.committed(TEXTS, 0, 1000)).hasSize((int) round - 1);
        state.write(TEXTS, round, "x".repeat(3000));
        state.commit();
        // The files as they are while open are what a kill leaves.
        for (String name : List.of("state.db", "state.db-wal")) {
          Files.copy(live.resolve(name), killed.resolve(name));
        }
      }
      live = killed;
    }
  }

  @Test
  void aSecondOwnerIsRefused() {
    StateFolder first = StateFolder.open(folder);
    assertThatThrownBy(() -> StateFolder.open(folder)).hasMessageContaining("is in use");
    first.close();
    StateFolder.open(folder).close();
  }

  @Test
  void anotherVersionIsRefusedByName() {
    try (StateFolder state = StateFolder.open(folder)) {
      state.write(new StoreSpec<>("texts", 2, Long.class, String.class), 1L, "newer");
      state.commit();
    }
    try (StateFolder state = StateFolder.open(folder)) {
      assertThatThrownBy(() -> state.read(TEXTS, (key, value) -> {}))
          .hasMessageContaining("version 2 of \"texts\"");
    }
  }

  @Test
  void aDamagedFileIsNamed() throws IOException {
    Files.writeString(folder.resolve("state.db"), "not a store".repeat(2000));
    assertThatThrownBy(() -> StateFolder.open(folder))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("remove it to start afresh");
  }

  @Test
  void theFileStaysSmallWhileEntriesAreRewritten() throws IOException {
    Random random = new Random(1);
    try (StateFolder state = StateFolder.open(folder)) {
      for (long round = 0; round < 50; round++) {
        for (int i = 0; i < 100; i++) {
          state.write(TEXTS, (long) random.nextInt(5000), "x".repeat(100));
        }

        state.commit();
      }
    }
    assertThat(Files.size(folder.resolve("state.db"))).isLessThan(2_000_000);
  }

  private <V> V roundTrip(Subject key, V value, Class<V> type) {
    StoreSpec<Subject, V> spec = new StoreSpec<>("things", 1, Subject.class, type);
    try (StateFolder state = StateFolder.open(folder)) {
      state.write(spec, key, value);
      state.commit();
    }
    Map<Subject, V> entries = new HashMap<>();
    try (StateFolder state = StateFolder.open(folder)) {
      state.read(spec, entries::put);
    }
    return entries.get(key);
  }
}
