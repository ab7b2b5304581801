package org.netverdict.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Properties;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.TaskId;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.connectors.state.StateCodec;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.Backlog;
import org.netverdict.core.state.Spool;
import org.netverdict.core.state.State;

/** A cluster's collectors and stages in one thread, with queues in place of the broker's topics. */
final class InProcessCluster {
  final List<Verdict> verdicts = new ArrayList<>();
  final List<SeriesPoint> points = new ArrayList<>();
  final MemberContext member;
  private final StateFolder storage;
  private final Random random = new Random(5);
  private final List<Slot> slots = new ArrayList<>();

  InProcessCluster(Site site, RuleSet rules, int partitions, StateFolder storage) {
    this.storage = storage;
    member = new MemberContext(site, StateCodec.INSTANCE, partitions);
    Edition edition = Edition.of(Map.of(), Map.of(), Map.of());
    member.use(new CompiledEdition(edition, rules.version(), Map.of(), () -> rules, 1));
    for (int partition = 0; partition <= partitions; partition++) {
      slots.add(new Slot(partition, partition == partitions));
    }
  }

  /** A collector with its spool. */
  final class Source {
    final Collector collector;
    private final Backlog<Shipment> shipments;

    Source(String name) {
      State state = State.on(storage).scope(name);
      Spool<Shipment> spool = new Spool<>(name, 1, Shipment.class, storage, state);
      shipments = spool.reader("test");
      collector = new Collector(member, state, member.compiled().rules(), spool, () -> {});
    }

    /** Ships events. Some shipments go twice, as after a crash. */
    void ship(List<? extends Event> events) throws IOException {
      points.addAll(collector.accept(events).points());
      collector.flush(false);
      storage.commit();
      collector.committed();
      NavigableMap<Long, Shipment> waiting = shipments.peek(shipments.place(), 100);
      for (int times = random.nextInt(4) == 0 ? 2 : 1; times > 0; times--) {
        waiting.values().stream()
            .flatMap(shipment -> shipment.parcels().stream())
            .forEach(parcel -> inject(parcel.partition(), parcel.message()));
      }
      if (!waiting.isEmpty()) {
        shipments.moveTo(waiting.lastKey() + 1);
      }
    }
  }

  static List<Event> read(Path path) throws IOException {
    List<Event> events = new ArrayList<>();

    new FileInputs(List.of(path.toString()), ReadOptions.NONE, State.inMemory(), rejection -> {})
        .merged(1000)
        .forEachBatch(events::addAll);
    return events;
  }

  void inject(int partition, byte[] message) {
    slots.get(partition).topic.add(message);
  }

  /** Lets some stages work, and now and then moves one to a new owner. */
  void workUnevenly() throws IOException {
    for (Slot slot : slots) {
      if (random.nextInt(8) == 0) {
        slot.reassign();
      }
      if (random.nextBoolean()) {
        slot.work();
      }
    }
  }

  /** Lets all stages work until the condition holds. */
  void workUntil(BooleanSupplier done) throws IOException {
    Instant deadline = Instant.now().plusSeconds(120);
    while (!done.getAsBoolean()) {
      assertThat(Instant.now()).isBefore(deadline);
      for (Slot slot : slots) {
        slot.work();
      }
    }
  }

  boolean hasReached(Instant time) {
    return member.stages.values().stream()
        .allMatch(stage -> stage.eventTime() / 1000 >= time.getEpochSecond());
  }

  private final class Slot {
    private final Deque<byte[]> topic = new ArrayDeque<>();
    private final KeyValueStore<byte[], byte[]> store =
        Stores.keyValueStoreBuilder(
                Stores.inMemoryKeyValueStore("stage"), Serdes.ByteArray(), Serdes.ByteArray())
            .withLoggingDisabled()
            .build();
    private final MockProcessorContext<byte[], byte[]> context;
    private final StageProcessor stage;

    Slot(int partition, boolean siteWide) {
      context = new MockProcessorContext<>(new Properties(), new TaskId(0, partition), null);
      context.setCurrentSystemTimeMs(1);
      store.init(context.getStateStoreContext(), store);
      context.addStateStore(store);
      stage = new StageProcessor("stage", siteWide, member);
      stage.init(context);
    }

    void reassign() {
      stage.close();
      stage.init(context);
    }

    void work() throws IOException {
      while (!topic.isEmpty()) {
        stage.process(new Record<>(null, topic.remove(), 0));
      }
      var schedules = context.scheduledPunctuators();
      schedules.get(schedules.size() - 1).getPunctuator().punctuate(0);
      for (var sent : context.forwarded()) {
        byte[] message = sent.record().value();
        String sink = sent.childName().orElseThrow();
        if (sink.endsWith(StageProcessor.NOTES)) {
          inject(slots.size() - 1, message);
        } else if (sink.endsWith(StageProcessor.VERDICTS)) {
          verdicts.add(MessageFormat.read(message, Verdict.class, member.codec));
        } else {
          points.addAll(
              MessageFormat.read(message, SharedResults.Points.class, member.codec).points());
        }
      }
      context.resetForwards();
    }
  }
}
