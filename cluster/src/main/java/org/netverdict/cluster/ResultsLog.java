package org.netverdict.cluster;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.netverdict.core.Verdict;
import org.netverdict.core.state.Backlog;
import org.netverdict.core.state.Codec;
import org.netverdict.core.workflow.SharedLog;

/**
 * The topic of results as the workflow's log. It has one partition, so verdicts and people's
 * changes have one order. A header tells the workflow's own messages from verdicts.
 */
final class ResultsLog implements SharedLog {
  private static final String HEADER = "workflow";
  private static final int BATCH = 2000;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);
  private static final Duration LONGEST_FINISH = Duration.ofSeconds(2);

  private final Broker broker;
  private final Codec codec;
  private final BlockingQueue<Map.Entry<Long, Entry>> arrived = new ArrayBlockingQueue<>(5 * BATCH);
  private final List<Thread> threads = new ArrayList<>();
  private long next;
  private volatile boolean closing;

  ResultsLog(Broker broker, Codec codec) {
    this.broker = broker;
    this.codec = codec;
  }

  static boolean isVerdict(ConsumerRecord<?, ?> record) {
    return record.headers().lastHeader(HEADER) == null;
  }

  @Override
  public void start(long place, Backlog<Entry> unsent) {
    next = place;
    threads.add(
        Thread.ofPlatform()
            .daemon()
            .name("workflow sender")
            .start(() -> persist(() -> send(unsent))));
    threads.add(
        Thread.ofPlatform().daemon().name("workflow reader").start(() -> persist(this::read)));
  }

  @Override
  public NavigableMap<Long, Entry> take() {
    List<Map.Entry<Long, Entry>> taken = new ArrayList<>();
    arrived.drainTo(taken, BATCH);
    NavigableMap<Long, Entry> entries = new TreeMap<>();
    taken.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
    return entries;
  }

  @Override
  public void wake() {
    threads.stream().limit(1).forEach(LockSupport::unpark);
  }

  @Override
  public void close() {
    closing = true;
    wake();
    try {
      if (!threads.isEmpty()) {
        threads.getFirst().join(LONGEST_FINISH);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.forEach(Thread::interrupt);
  }

  private interface Work {
    void run() throws ExecutionException, InterruptedException;
  }

  /** The member reports a broker that is away, or messages of a later release. */
  private void persist(Work work) {
    while (!closing) {
      try {
        work.run();
      } catch (ExecutionException | RuntimeException _) {
        LockSupport.parkNanos(AFTER_FAILURE.toNanos());
      } catch (InterruptedException _) {
        return;
      }
    }
  }

  private void send(Backlog<Entry> unsent) throws ExecutionException, InterruptedException {
    Producer<byte[], byte[]> producer = broker.producer();
    try {
      while (!closing || unsent.waiting() > 0) {
        NavigableMap<Long, Entry> batch = unsent.peek(unsent.place(), BATCH);
        List<Future<RecordMetadata>> receipts = new ArrayList<>();
        for (Entry entry : batch.values()) {
          ProducerRecord<byte[], byte[]> record =
              new ProducerRecord<>(broker.verdicts, 0, null, MessageFormat.of(entry, codec));
          record.headers().add(HEADER, new byte[0]);
          receipts.add(producer.send(record));
          // One that was refused at once must not be overtaken.
          if (receipts.getLast().isDone()) {
            receipts.getLast().get();
          }
        }
        for (Future<RecordMetadata> receipt : receipts) {
          receipt.get();
        }
        if (batch.isEmpty()) {
          LockSupport.parkNanos(AFTER_FAILURE.toNanos());
        } else {
          unsent.moveTo(batch.lastKey() + 1);
        }
      }
    } finally {
      producer.close(Duration.ZERO);
    }
  }

  private void read() throws InterruptedException {
    TopicPartition partition = new TopicPartition(broker.verdicts, 0);
    KafkaConsumer<byte[], byte[]> consumer = broker.consumer(Map.of("max.poll.records", BATCH));
    try {
      consumer.assign(List.of(partition));
      consumer.seek(partition, next);
      while (!closing) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
          try {
            arrived.put(Map.entry(record.offset(), entryOf(record)));
          } catch (IOException _) {
            // Another program's message in this topic concerns no incident.
          }
          next = record.offset() + 1;
        }
      }
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private Entry entryOf(ConsumerRecord<byte[], byte[]> record) throws IOException {
    return isVerdict(record)
        ? new Entry(
            "", MessageFormat.read(record.value(), Verdict.class, codec), null, null, null, null)
        : MessageFormat.read(record.value(), Entry.class, codec);
  }
}
