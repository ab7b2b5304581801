package org.netverdict.routes.input;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.netverdict.core.event.Event;

/** A feed that listener threads fill. It holds a bounded number of bytes. */
final class Mailbox implements Feed {
  private static final int MOST_BYTES =
      (int) Math.min(256 << 20, Math.max(64 << 20, Runtime.getRuntime().maxMemory() / 10));
  private static final int PARCEL_OVERHEAD = 256;

  /** Bytes that have arrived, to be decoded on the service's thread. */
  interface Parcel {
    int size();

    void decode(MessageDecoder decoder, List<Event> into);
  }

  private final BlockingQueue<Parcel> parcels = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(MOST_BYTES);
  private final MessageDecoder decoder;
  private final Origin origin;
  private boolean announced;

  Mailbox(Intake intake, Origin origin) {
    this.decoder = new MessageDecoder(intake);
    this.origin = origin;
  }

  /** Adds a parcel, unless there is no room for it within this time. */
  boolean offer(Parcel parcel, Duration patience) {
    try {
      return room.tryAcquire(weight(parcel), patience.toMillis(), TimeUnit.MILLISECONDS)
          && parcels.add(parcel);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Takes a parcel back, unless it has been read. */
  boolean withdraw(Parcel parcel) {
    boolean unread = parcels.remove(parcel);
    room.release(unread ? weight(parcel) : 0);
    return unread;
  }

  /** Returns this feed the first time, and then nothing. */
  List<Feed> asNewFeeds() {
    List<Feed> feeds = announced ? List.of() : List.of(this);
    announced = true;
    return feeds;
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
    Parcel parcel = parcels.poll();
    if (parcel == null) {
      return Supply.IDLE;
    }
    room.release(weight(parcel));
    parcel.decode(decoder, into);
    return Supply.MORE;
  }

  private static int weight(Parcel parcel) {
    return parcel.size() + PARCEL_OVERHEAD;
  }
}
