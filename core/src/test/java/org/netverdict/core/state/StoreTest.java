package org.netverdict.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoreTest {
  private static final StoreSpec<Integer, String> SPEC =
      new StoreSpec<>("things", 1, Integer.class, String.class);

  private static final class Saved implements StateStorage {
    final Map<Object, Object> entries = new HashMap<>();
    int writes;

    @Override
    public <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> into) {
      entries.forEach(
          (key, value) -> into.accept(store.keyType().cast(key), store.valueType().cast(value)));
    }

    @Override
    public <K, V> void write(StoreSpec<K, V> store, K key, V value) {
      entries.put(key, value);
      writes++;
    }

    @Override
    public <K> void delete(StoreSpec<K, ?> store, K key) {
      entries.remove(key);
    }
  }

  @Test
  void aFloodOfStrangersEvictsNoValuedEntry() {
    State state = State.inMemory();
    Store<Integer, String> store = state.store(SPEC, 100, (key, value) -> value.equals("home"));
    IntStream.range(0, 80).forEach(key -> store.put(key, "home"));
    IntStream.range(80, 10_000).forEach(key -> store.put(key, "stranger"));
    assertThat(IntStream.range(0, 80).mapToObj(store::get)).containsOnly("home");
    assertThat(store.size()).isEqualTo(100);
    assertThat(state.evictions()).containsExactly(Map.entry("things", 9900L));
  }

  @Test
  void valuedEntriesAreBoundedToo() {
    Store<Integer, String> store = State.inMemory().store(SPEC, 100, (key, value) -> true);
    IntStream.range(0, 1000).forEach(key -> store.put(key, "home"));
    assertThat(store.size()).isEqualTo(100);
    assertThat(store.get(999)).isNotNull();
  }

  @Test
  void afterAnyChangesTheStorageHoldsWhatTheStoreDoesAndASecondSaveWritesNothing() {
    Saved saved = new Saved();
    State state = State.on(saved);
    Store<Integer, String> store = state.store(SPEC, 20, (key, value) -> key < 5);
    Random random = new Random(3);
    for (int round = 0; round < 300; round++) {
      for (int change = random.nextInt(120); change > 0; change--) {
        if (random.nextInt(4) == 0) {
          store.remove(random.nextInt(40));
        } else {
          store.put(random.nextInt(40), "value " + change);
        }
      }
      state.save();
      Map<Object, Object> held = new HashMap<>();
      store.forEach(held::put);
      assertThat(saved.entries).isEqualTo(held);
    }
    int writes = saved.writes;
    state.save();
    assertThat(saved.writes).isEqualTo(writes);
  }

  @Test
  void anAgendaKeepsOneAppointmentAKeyAcrossARestart() {
    Saved saved = new Saved();
    State state = State.on(saved);
    Agenda<Integer> agenda = new Agenda<>(state, "due", Integer.class, 10);
    agenda.schedule(3, 100);
    agenda.schedule(2, 50);
    agenda.schedule(1, 10);
    agenda.schedule(1, 200);
    state.save();
    Agenda<Integer> reopened = new Agenda<>(State.on(saved), "due", Integer.class, 10);
    assertThat(reopened.takeDue(100)).containsExactly(2, 3);
    assertThat(reopened.nextDue()).isEqualTo(200);
  }
}
