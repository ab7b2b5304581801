package org.netverdict.cluster;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.netverdict.core.state.Backlog;

/** Sends committed shipments to the broker, in order, on a thread of its own. */
final class Shipper {
  private static final int BATCH = 8;
  private static final Duration BETWEEN_PULSES = Duration.ofSeconds(2);
  private static final Duration LONGEST_FINISH = Duration.ofSeconds(5);

  private final Broker broker;
  private final Backlog<Shipment> shipments;
  private final Thread thread = new Thread(this::work, "cluster shipper");
  private volatile String trouble = "";
  private volatile boolean finishing;

  Shipper(Broker broker, Backlog<Shipment> shipments) {
    this.broker = broker;
    this.shipments = shipments;
    thread.setDaemon(true);
  }

  /** Starts, unless it has. */
  void start() {
    if (thread.getState() == Thread.State.NEW) {
      thread.start();
    }
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  long waiting() {
    return shipments.waiting();
  }

  String trouble() {
    return trouble;
  }

  /** Gives it a few seconds to send what is waiting. The rest is sent after the next start. */
  void finish() throws InterruptedException {
    finishing = true;
    wake();
    thread.join(LONGEST_FINISH.toMillis());
    thread.interrupt();
  }

  private void work() {
    while (!finishing) {
      try {
        Producer<byte[], byte[]> producer = broker.producer();
        try {
          ship(producer);
        } finally {
          producer.close(Duration.ZERO);
        }
      } catch (ExecutionException | RuntimeException e) {
        trouble = broker.failure(e);
        LockSupport.parkNanos(BETWEEN_PULSES.toNanos());
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private void ship(Producer<byte[], byte[]> producer)
      throws ExecutionException, InterruptedException {
    long sent = System.nanoTime();
    while (!finishing || shipments.waiting() > 0) {
      NavigableMap<Long, Shipment> batch = shipments.peek(shipments.place(), BATCH);
      if (!batch.isEmpty()) {
        send(producer, batch.values().stream().flatMap(one -> one.parcels().stream()));
        shipments.moveTo(batch.lastKey() + 1);
      } else if (System.nanoTime() - sent >= BETWEEN_PULSES.toNanos()) {
        // The broker's stamps on empty messages are the clock by which a dead collector is given
        // up.
        send(
            producer,
            IntStream.range(0, broker.settings.partitions())
                .mapToObj(partition -> new Shipment.Parcel(partition, new byte[0])));
      } else {
        LockSupport.parkNanos(BETWEEN_PULSES.toNanos() - (System.nanoTime() - sent));
        continue;
      }
      sent = System.nanoTime();
      trouble = "";
    }
  }

  private void send(Producer<byte[], byte[]> producer, Stream<Shipment.Parcel> parcels)
      throws ExecutionException, InterruptedException {
    List<Future<RecordMetadata>> receipts = new ArrayList<>();
    for (Shipment.Parcel parcel : parcels.toList()) {
      Future<RecordMetadata> receipt =
          producer.send(
              new ProducerRecord<>(broker.events, parcel.partition(), null, parcel.message()));
      // A parcel that was refused at once must not be overtaken, or it would count as a repeat.
      if (receipt.isDone()) {
        receipt.get();
      }
      receipts.add(receipt);
    }
    for (Future<RecordMetadata> receipt : receipts) {
      receipt.get();
    }
  }
}
