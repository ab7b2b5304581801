package org.netverdict.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;
import org.netverdict.connectors.state.StateCodec;
import org.netverdict.core.state.Migration;
import org.netverdict.core.state.StoreSpec;

class ChangelogStorageTest {
  private static final StoreSpec<String, Integer> OLD =
      new StoreSpec<>("sizes", 1, String.class, Integer.class);
  private static final StoreSpec<String, String> NEW =
      new StoreSpec<>("sizes", 2, String.class, String.class);
  private static final List<Migration> STEPS =
      List.of(
          new Migration("sizes", 1, store -> store.rewrite(Integer.class, size -> size + " kB")));

  @Test
  void oldEntriesAreMigratedOnceAndNewerOnesRefusedByName() {
    Topology topology =
        new Topology()
            .addSource(
                "in", Serdes.ByteArray().deserializer(), Serdes.ByteArray().deserializer(), "topic")
            .addProcessor("stage", Idle::new, "in")
            .addStateStore(
                Stores.keyValueStoreBuilder(
                    Stores.inMemoryKeyValueStore("state"), Serdes.ByteArray(), Serdes.ByteArray()),
                "stage");
    try (TopologyTestDriver driver = new TopologyTestDriver(topology, new Properties())) {
      KeyValueStore<byte[], byte[]> entries = driver.getKeyValueStore("state");
      ChangelogStorage.open(entries, StateCodec.INSTANCE, List.of()).write(OLD, "a", 7);

      for (int start = 0; start < 2; start++) {
        Map<String, String> read = new HashMap<>();
        ChangelogStorage.open(entries, StateCodec.INSTANCE, STEPS).read(NEW, read::put);
        assertThat(read).isEqualTo(Map.of("a", "7 kB"));
      }
      assertThatThrownBy(() ->
              ChangelogStorage.open(entries, StateCodec.INSTANCE, List.of())
                  .read(OLD, (_, _) -> {}))
          .hasMessageContainingAll("version 2 of \"sizes\"", "newer release");
    }
  }

  private static final class Idle implements Processor<byte[], byte[], Void, Void> {
    @Override
    public void process(Record<byte[], byte[]> record) {}
  }
}
