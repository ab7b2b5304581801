package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/**
 * Decodes whole messages. It expects the format of the one before, and looks again when that gives
 * nothing, so one port can serve Snort and Suricata at once. For the service's thread.
 */
public final class MessageDecoder {
  private final InputContext context;
  private final List<Rejection> rejections = new ArrayList<>();
  private final Source source;
  private final Map<Format, Optional<Decoder>> decoders = new HashMap<>();
  private @Nullable Format expected;

  public MessageDecoder(InputContext context) {
    this.context = context;
    this.source =
        new Source(
            context.account().name(),
            Instant.now(),
            true,
            context.options(),
            context.state().scope("messages"),
            context.account().newReading(rejections::add));
  }

  /** Tells whether a format cannot be read bit by bit. */
  static boolean needsWholeDocuments(Format format) {
    Reading unused = new Reading(rejection -> {});
    return format
        .decoder(new Source("", Instant.EPOCH, true, ReadOptions.NONE, State.inMemory(), unused))
        .isEmpty();
  }

  /** Decodes what a shipper sent, which may hold many records. */
  public void decodeBody(byte[] body, @Nullable Address sender, Instant time, List<Event> into) {
    decode(ByteBuffer.wrap(body), new Chunk(0, true, sender, time), into);
  }

  /** Decodes the bytes from the buffer's position to its limit. */
  void decode(ByteBuffer message, Chunk chunk, List<Event> into) {
    int start = message.position();
    int end = message.limit();
    int before = into.size();
    if (expected != null) {
      decodeAs(expected, message, chunk, into);
    }
    if (into.size() == before) {
      byte[] content = new byte[end - start];
      message.limit(end).get(start, content);
      byte[] head = Arrays.copyOf(content, Math.min(content.length, Format.HEAD_BYTES));
      Format found = Formats.choose(head, context.options()).orElse(null);
      if (found != null && !found.equals(expected)) {
        rejections.clear();
        decodeAs(found, ByteBuffer.wrap(content), chunk, into);
        expected = decoder(found).isPresent() ? found : null;
      } else if (expected == null && !new String(head, UTF_8).isBlank()) {
        rejections.add(
            new Rejection("", "the format was not recognised; name it with \"format\"", content));
      }
    }
    if (!rejections.isEmpty()) {
      String place = chunk.sender() == null ? "message" : "message from " + chunk.sender();
      for (Rejection rejection : rejections) {
        context.account().reject(new Rejection(place, rejection.reason(), rejection.content()));
      }
      rejections.clear();
    }
  }

  private Optional<Decoder> decoder(Format format) {
    return decoders.computeIfAbsent(format, _ -> format.decoder(source));
  }

  private void decodeAs(Format format, ByteBuffer message, Chunk chunk, List<Event> into) {
    int start = message.arrayOffset() + message.position();
    int length = message.remaining();
    String reason;
    try {
      Optional<Decoder> decoder = decoder(format);
      if (decoder.isPresent()) {
        decoder.get().decode(message, chunk, into::add);
      } else {
        EventReader reader =
            format.reader(new ByteArrayInputStream(message.array(), start, length), source);
        for (boolean more = true; more; ) {
          more = reader.read(into);
        }
      }
      return;
    } catch (IOException | UserError e) {
      reason = String.valueOf(e.getMessage());
    } catch (RuntimeException e) {
      // One message must not stop the service, even where a decoder is at fault.
      reason = "the " + format.name() + " reader failed: " + e;
    }
    rejections.add(
        new Rejection("", reason, Arrays.copyOfRange(message.array(), start, start + length)));
  }
}
