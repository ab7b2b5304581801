package org.netverdict.cluster;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.state.Codec;

/** Reads what a {@link ParcelWriter} packed, an event at a time. */
final class ParcelReader {
  record Item(long place, Event event, boolean forSite) {}

  private final ByteBuffer in;
  private final Codec codec;
  private final ParcelHeader label;
  private final List<Object> spelt = new ArrayList<>();
  private long last;

  ParcelReader(byte @Nullable [] message, Codec codec) throws IOException {
    this.in = MessageFormat.open(message);
    this.codec = codec;
    try {
      this.label = ParcelHeader.read(in);
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new IOException("it is damaged", e);
    }
  }

  ParcelHeader label() {
    return label;
  }

  boolean hasNext() {
    return in.remaining() > Long.BYTES;
  }

  long nextPlace() {
    return last + in.getLong(in.position());
  }

  /** Returns the next event. After a failure there is none. */
  Item next() throws IOException {
    try {
      last += in.getLong();
      int flags = in.get();
      Event event =
          (flags & ParcelWriter.ALERT) != 0
              ? alert(flags)
              : read(ParcelWriter.Wrapped.class).event();
      return new Item(last, event, (flags & ParcelWriter.FOR_SITE) != 0);
    } catch (IOException | RuntimeException e) {
      in.position(in.limit());
      throw new IOException("it is damaged: " + UserError.rootReason(e), e);
    }
  }

  private IdsAlert alert(int flags) throws IOException {
    Instant time = Instant.ofEpochSecond(in.getLong(), in.getInt());
    Address source = address();
    int sourcePort = in.getInt();
    Address destination = address();
    int destinationPort = in.getInt();
    return new IdsAlert(
        time,
        referred(Signature.class),
        source,
        sourcePort,
        destination,
        destinationPort,
        referred(String.class),
        referred(String.class),
        (flags & ParcelWriter.BLOCKED) != 0,
        referred(String.class),
        (flags & ParcelWriter.TO_SERVER) != 0
            ? IdsAlert.Direction.TO_SERVER
            : (flags & ParcelWriter.TO_CLIENT) != 0
                ? IdsAlert.Direction.TO_CLIENT
                : IdsAlert.Direction.UNKNOWN);
  }

  private @Nullable Address address() {
    return switch (in.get()) {
      case ParcelWriter.NO_ADDRESS -> null;
      case ParcelWriter.V4 -> Address.v4(in.getInt());
      default -> new Address(in.getLong(), in.getLong());
    };
  }

  private <T> T referred(Class<T> type) throws IOException {
    int number = in.getChar();
    if (number == spelt.size()) {
      spelt.add(read(type));
    }
    return type.cast(spelt.get(number));
  }

  private <T> T read(Class<T> type) throws IOException {
    ByteBuffer part = in.slice(in.position() + Integer.BYTES, in.getInt());
    byte[] bytes = new byte[part.remaining()];
    in.get(bytes);
    return codec.decode(bytes, type);
  }
}
