package org.netverdict.routes.input;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.netverdict.core.event.Event;

/**
 * A receive queue for syslog, which has no acknowledgement: what it has taken outlives a kill. One
 * listener thread fills it.
 */
final class JournalledQueue implements Feed, Closeable {
  private final ReceiveQueue queue;
  private final ReceiveJournal journal;

  JournalledQueue(InputContext context) throws IOException {
    queue = new ReceiveQueue(context, Origin.PUSHED);
    journal = new ReceiveJournal(context.folder(), context.state(), context.account());
  }

  /** Adds a batch, unless there is no room for it within this time. */
  boolean offer(MessageBatch batch, Duration patience) {
    if (!queue.reserve(batch, patience)) {
      return false;
    }
    queue.addReserved(new Journalled(batch, journal, journal.append(batch)));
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
    return "syslog";
  }

  @Override
  public Origin origin() {
    return Origin.PUSHED;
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
    journal.close();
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
