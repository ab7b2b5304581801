package org.netverdict.routes.input;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.netverdict.core.event.Event;
import org.netverdict.core.merge.Feed;

/** A feed that listener threads fill. It holds a bounded number of bytes. */
final class ReceiveQueue implements Feed {
  private static final int MOST_BYTES =
      (int) Math.min(256 << 20, Math.max(64 << 20, Runtime.getRuntime().maxMemory() / 10));
  private static final int ITEM_OVERHEAD = 256;

  /** Bytes that have arrived, to be decoded on the service's thread. */
  interface Received {
    int size();

    void decode(MessageDecoder decoder, List<Event> into);
  }

  private final BlockingQueue<Received> items = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(MOST_BYTES);
  private final MessageDecoder decoder;
  private final Origin origin;

  ReceiveQueue(InputContext context, Origin origin) {
    this.decoder = new MessageDecoder(context);
    this.origin = origin;
  }

  /** Adds an item, unless there is no room for it within this time. */
  boolean offer(Received item, Duration patience) {
    return reserve(item, patience) && items.add(item);
  }

  /** Takes the room for an item of this one's size, unless there is none within this time. */
  boolean reserve(Received item, Duration patience) {
    try {
      return room.tryAcquire(weight(item), patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  void addReserved(Received item) {
    items.add(item);
  }

  /** Takes an item back, unless it has been read. */
  boolean withdraw(Received item) {
    boolean unread = items.remove(item);
    room.release(unread ? weight(item) : 0);
    return unread;
  }

  boolean isEmpty() {
    return items.isEmpty();
  }

  MessageDecoder decoder() {
    return decoder;
  }

  @Override
  public String name() {
    return "";
  }

  @Override
  public Origin origin() {
    return origin;
  }

  @Override
  public Supply read(List<Event> into) {
    Received item = items.poll();
    if (item == null) {
      return Supply.IDLE;
    }
    room.release(weight(item));
    item.decode(decoder, into);
    return Supply.MORE;
  }

  private static int weight(Received item) {
    return item.size() + ITEM_OVERHEAD;
  }
}
