package org.netverdict.connectors.flow;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Source;

/** Cuts an input into export datagrams, and finds the next one after damage. */
final class ExportDecoder implements Decoder {
  private static final int KEPT_OF_DAMAGE = 4096;

  private final Source source;
  private final Datagrams datagrams;
  private @Nullable CapturedExports capture;
  private boolean searching;

  ExportDecoder(Source source) {
    this.source = source;
    this.datagrams = new Datagrams(source);
  }

  @Override
  public void decode(ByteBuffer bytes, Chunk chunk, Consumer<Event> events) {
    byte[] data = bytes.array();
    int start = bytes.arrayOffset() + bytes.position();
    int end = bytes.arrayOffset() + bytes.limit();
    if (chunk.offset() == 0) {
      capture = Capture.starts(data, start, end) ? new CapturedExports(source, datagrams) : null;
      searching = false;
    }
    if (capture != null) {
      capture.decode(bytes, chunk, events);
    } else if (isOneFromNetwork(chunk, data, start, end)) {
      datagrams.decode(new Datagram(data, start, end, 0, chunk.sender(), chunk.received()), events);
      bytes.position(bytes.limit());
    } else {
      bytes.position(split(data, start, end, chunk, events) - bytes.arrayOffset());
    }
  }

  /** Tells a datagram from a socket, sound or not, from a posted body that holds several. */
  private static boolean isOneFromNetwork(Chunk chunk, byte[] data, int start, int end) {
    return chunk.sender() != null
        && chunk.offset() == 0
        && chunk.complete()
        && !(Framing.looksLikeHeader(data, start, end)
            && start + Framing.length(data, start, end) < end);
  }

  private int split(byte[] data, int start, int end, Chunk chunk, Consumer<Event> events) {
    // Short of the end, a datagram is cut out only with the next one's header in sight.
    int margin = chunk.complete() ? 0 : 2 * Framing.SHORTEST;
    int at = start;
    while (at < end - margin) {
      long offset = chunk.offset() + at - start;
      if (!Framing.looksLikeHeader(data, at, end)) {
        if (data[at] != 0 && !searching) {
          reject(
              data, at, end, offset, "no NetFlow v5 or v9, IPFIX or sFlow v5 datagram starts here");
        }
        at++;
        continue;
      }
      int length = Framing.length(data, at, end);
      if (length <= Framing.LONGEST && at + length > end - margin && !chunk.complete()) {
        break;
      }
      boolean whole = length <= Framing.LONGEST && at + length <= end;
      if (whole && !searching && !isCutShort(data, at, at + length, end)) {
        datagrams.decode(
            new Datagram(data, at, at + length, offset, chunk.sender(), chunk.received()), events);
        at += length;
      } else if (whole && searching && isFollowed(data, at + length, end)) {
        searching = false;
      } else {
        if (!searching) {
          reject(
              data,
              at,
              end,
              offset,
              "the datagram is cut short: it claims " + Words.count(length, "byte"));
        }
        at++;
      }
    }
    return at;
  }

  private static boolean isFollowed(byte[] data, int at, int end) {
    return at == end || Framing.looksLikeHeader(data, at, end);
  }

  /**
   * Tells whether a later datagram of the same version starts inside this one and runs on past it.
   */
  private static boolean isCutShort(byte[] data, int start, int after, int end) {
    if (isFollowed(data, after, end)) {
      return false;
    }
    return IntStream.range(start + Framing.SHORTEST, after)
        .filter(at ->
            Framing.looksLikeHeader(data, at, end)
                && BigEndian.u16(data, at) == BigEndian.u16(data, start))
        .map(at -> at + Framing.length(data, at, end))
        .anyMatch(next -> next > after && next <= end && isFollowed(data, next, end));
  }

  private void reject(byte[] data, int at, int end, long offset, String reason) {
    searching = true;
    source.rejectAt(
        offset, reason, Arrays.copyOfRange(data, at, Math.min(end, at + KEPT_OF_DAMAGE)));
  }
}
