package org.netverdict.connectors.flow;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Source;

/** Hands the IP packets of a capture to a subclass, and reports what is wrong with the capture. */
abstract class CaptureDecoder implements Decoder {
  final Source source;
  final Frame frame = new Frame();

  private final Capture capture = new Capture();
  private final Flow headers = new Flow();
  private final BitSet unknownLinks = new BitSet();
  private boolean abandoned;

  CaptureDecoder(Source source) {
    this.source = source;
  }

  /** Takes one IP packet, whose headers are in the flow and in {@link #frame}. */
  abstract void accept(Capture.Packet packet, Flow headers, Consumer<Event> events);

  @Override
  public final void decode(ByteBuffer bytes, Chunk chunk, Consumer<Event> events) {
    long base = chunk.offset() - bytes.position();
    abandoned &= chunk.offset() > 0;
    try {
      if (!abandoned) {
        capture.read(bytes, chunk.offset(), packet -> dissect(packet, events));
        if (chunk.complete() && bytes.hasRemaining()) {
          throw new Damage("the capture ends in the middle of a packet");
        }
      }
    } catch (Damage e) {
      // A capture has no marks from which to find the next packet.
      abandoned = true;
      byte[] content = new byte[Math.min(bytes.remaining(), 4096)];
      bytes.get(bytes.position(), content);
      source.rejectAt(
          base + bytes.position(),
          e.reason() + (chunk.complete() ? "" : "; the rest is not read"),
          content);
    }
    if (abandoned) {
      bytes.position(bytes.limit());
    }
  }

  private void dissect(Capture.Packet packet, Consumer<Event> events) {
    headers.clear();
    if (frame.dissect(packet.linkType(), packet.data(), packet.start(), packet.end(), headers)) {
      accept(packet, headers, events);
    } else if (Frame.knows(packet.linkType())) {
      source.reading().skip("non-IP packet", 1);
    } else if (!unknownLinks.get(packet.linkType())) {
      unknownLinks.set(packet.linkType());
      reject(
          packet,
          "packets of link type "
              + packet.linkType()
              + " cannot be read; capture on an Ethernet, loopback or \"any\" interface");
    }
  }

  final void reject(Capture.Packet packet, String reason) {
    source.rejectAt(
        packet.offset(), reason, Arrays.copyOfRange(packet.data(), packet.start(), packet.end()));
  }
}
