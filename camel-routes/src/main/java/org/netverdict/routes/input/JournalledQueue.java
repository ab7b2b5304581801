package org.netverdict.routes.input;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.netverdict.core.event.Event;
import org.netverdict.core.merge.Feed;
import org.netverdict.routes.Threads;

/**
 * A receive queue for senders that get no acknowledgement: what it has taken outlives a kill. One
 * listener thread fills it.
 */
final class JournalledQueue implements Feed, Closeable {
  /** About 80,000 flows. A flood of them must not cost the time that judging it needs. */
  private static final long FLOW_BYTES_A_SECOND = 4 << 20;

  private static final Duration BETWEEN_FORCINGS = Duration.ofSeconds(1);

  private final String name;
  private final long bytesASecond;
  private final ReceiveQueue queue;
  private final ReceiveJournal journal;
  private final Thread forcing;
  private long second;
  private long bytesThisSecond;

  private JournalledQueue(InputContext context, String name, Origin origin, long bytesASecond)
      throws IOException {
    this.name = name;
    this.bytesASecond = bytesASecond;
    queue = new ReceiveQueue(context, origin);
    journal =
        new ReceiveJournal(
            context.folder().resolve(name), context.state().scope(name), context.account());
    forcing = Threads.start("journal " + context.account().name(), this::forceEverySecond);
  }

  static JournalledQueue forSyslog(InputContext context) throws IOException {
    return new JournalledQueue(context, "syslog", Origin.PUSHED, Long.MAX_VALUE);
  }

  static JournalledQueue forFlows(InputContext context) throws IOException {
    return new JournalledQueue(context, "flows", Origin.BEST_EFFORT, FLOW_BYTES_A_SECOND);
  }

  /** Adds a batch, unless there is no room for it within this time. */
  boolean offer(MessageBatch batch, Duration patience) {
    if (!queue.reserve(batch, patience)) {
      return false;
    }
    long now = batch.received().getEpochSecond();
    bytesThisSecond = (now == second ? bytesThisSecond : 0) + batch.size();
    second = now;
    queue.addReserved(
        bytesThisSecond > bytesASecond
            ? batch
            : new Journalled(batch, journal, journal.append(batch)));
    return true;
  }

  boolean isEmpty() {
    return queue.isEmpty() && !journal.isRecovering();
  }

  void checkpointed() {
    journal.checkpointed();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Origin origin() {
    return queue.origin();
  }

  @Override
  public Supply read(List<Event> into) {
    MessageBatch recovered = journal.recover();
    if (recovered == null) {
      return queue.read(into);
    }
    recovered.decode(queue.decoder(), into);
    return Supply.MORE;
  }

  @Override
  public void close() {
    forcing.interrupt();
    journal.close();
  }

  private void forceEverySecond() {
    while (!Thread.currentThread().isInterrupted()) {
      journal.force();
      LockSupport.parkNanos(BETWEEN_FORCINGS.toNanos());
    }
  }

  private record Journalled(MessageBatch batch, ReceiveJournal journal, long end)
      implements ReceiveQueue.Received {
    @Override
    public int size() {
      return batch.size();
    }

    @Override
    public void decode(MessageDecoder decoder, List<Event> into) {
      batch.decode(decoder, into);
      journal.readUpTo(end);
    }
  }
}
