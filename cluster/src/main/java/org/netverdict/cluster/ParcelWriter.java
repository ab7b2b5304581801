package org.netverdict.cluster;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.state.Codec;

/**
 * Packs events, each with its place, into one message. Alerts, which are most of them, take some 45
 * bytes, and each distinct text or signature is spelt once.
 */
final class ParcelWriter {
  static final int FOR_SITE = 1;
  static final int ALERT = 2;
  static final int BLOCKED = 4;
  static final int TO_SERVER = 8;
  static final int TO_CLIENT = 16;
  static final int NO_ADDRESS = 0;
  static final int V4 = 1;
  static final int V6 = 2;

  private static final int FULL_BYTES = 256 << 10;
  private static final int MOST_ALERT_BYTES = 128;

  /** Gives the codec a field whose type is named in the bytes. */
  record Wrapped(Event event) {}

  private final Codec codec;
  private final Map<Object, Integer> spelt = new HashMap<>();
  private ByteBuffer items = ByteBuffer.allocate(1024);
  private long last;

  ParcelWriter(Codec codec) {
    this.codec = codec;
  }

  /** Adds an event. With {@code forSite}, the partition is to hand it on to the site-wide stage. */
  void add(long place, Event event, boolean forSite) {
    reserve(MOST_ALERT_BYTES);
    items.putLong(place - last);
    last = place;
    int flags = forSite ? FOR_SITE : 0;
    if (event instanceof IdsAlert alert) {
      flags |=
          switch (alert.direction()) {
            case UNKNOWN -> 0;
            case TO_SERVER -> TO_SERVER;
            case TO_CLIENT -> TO_CLIENT;
          };
      items.put((byte) (flags | ALERT | (alert.blocked() ? BLOCKED : 0)));
      Instant time = alert.time();
      items.putLong(time.getEpochSecond());
      items.putInt(time.getNano());
      put(alert.source(), alert.sourcePort());
      put(alert.destination(), alert.destinationPort());
      refer(alert.signature());
      refer(alert.transport());
      refer(alert.action());
      refer(alert.label());
    } else {
      items.put((byte) flags);
      spell(new Wrapped(event));
    }
  }

  boolean isFull() {
    return items.position() >= FULL_BYTES;
  }

  /** Returns the message, and starts the next. */
  byte[] seal(ParcelHeader label) {
    byte[] message =
        label
            .writeTo(MessageFormat.begin(ParcelHeader.BYTES + items.position()))
            .put(items.flip())
            .array();
    items = items.capacity() > 2 * FULL_BYTES ? ByteBuffer.allocate(FULL_BYTES) : items.clear();
    spelt.clear();
    last = 0;
    return message;
  }

  private void put(@Nullable Address address, int port) {
    if (address == null) {
      items.put((byte) NO_ADDRESS);
    } else if (address.isV4()) {
      items.put((byte) V4).putInt((int) address.low());
    } else {
      items.put((byte) V6).putLong(address.high()).putLong(address.low());
    }
    items.putInt(port);
  }

  /** Writes a value's number in this message and, the first time, the value. */
  private void refer(Object value) {
    Integer known = spelt.putIfAbsent(value, spelt.size());
    items.putChar((char) (known != null ? known : spelt.size() - 1));
    if (known == null) {
      spell(value);
    }
  }

  private void spell(Object value) {
    byte[] bytes = codec.encode(value);
    reserve(bytes.length + MOST_ALERT_BYTES);
    items.putInt(bytes.length).put(bytes);
  }

  private void reserve(int bytes) {
    if (items.remaining() < bytes) {
      items = ByteBuffer.allocate(2 * items.capacity() + bytes).put(items.flip());
    }
  }
}
