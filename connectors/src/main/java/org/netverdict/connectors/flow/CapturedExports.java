package org.netverdict.connectors.flow;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.format.Source;

/** Picks the export datagrams out of a capture, whatever their port. */
final class CapturedExports extends CaptureDecoder {
  private static final int UDP_HEADER = 8;

  private final Datagrams datagrams;
  private final Fragments fragments;

  /** Ports on which a datagram that does not parse is damage, not other traffic. */
  private final BitSet exportPorts = new BitSet();

  CapturedExports(Source source, Datagrams datagrams) {
    super(source);
    this.datagrams = datagrams;
    this.fragments = new Fragments(source.reading());
    IntStream.of(2055, 4739, 6343, 9995, 9996).forEach(exportPorts::set);
  }

  /** Tells whether the start of a capture holds a datagram of flow export. */
  static boolean holdsExport(byte[] head) {
    Frame frame = new Frame();
    Flow headers = new Flow();
    boolean[] found = {false};
    try {
      new Capture()
          .read(
              ByteBuffer.wrap(head),
              0,
              packet -> {
                if (frame.dissect(packet.linkType(), head, packet.start(), packet.end(), headers)
                    && headers.protocol == Flow.UDP
                    && frame.fragmentOffset == 0) {
                  int start = frame.transportAt + UDP_HEADER;
                  int end = Math.min(packet.end(), frame.packetEnd);
                  boolean cut = frame.moreFragments || packet.end() < frame.packetEnd;
                  found[0] |=
                      cut
                          ? Framing.looksLikeHeader(head, start, end)
                          : Framing.isOneDatagram(head, start, end);
                }
              });
    } catch (Damage e) {
      return found[0];
    }
    return found[0];
  }

  @Override
  void accept(Capture.Packet packet, Flow headers, Consumer<Event> events) {
    if (headers.protocol != Flow.UDP) {
      source.reading().skip("other packet", 1);
    } else if (frame.moreFragments || frame.fragmentOffset > 0) {
      byte[] whole = fragments.add(packet, headers, frame);
      if (whole != null) {
        udp(packet, headers, whole, 0, whole.length, events);
      }
    } else {
      udp(
          packet,
          headers,
          packet.data(),
          frame.transportAt,
          Math.min(packet.end(), frame.packetEnd),
          events);
    }
  }

  private void udp(
      Capture.Packet packet, Flow headers, byte[] data, int at, int end, Consumer<Event> events) {
    int start = at + UDP_HEADER;
    int port = start <= end ? BigEndian.u16(data, at + 2) : 0;
    if (!exportPorts.get(port) && Framing.isOneDatagram(data, start, end)) {
      exportPorts.set(port);
    }
    boolean cut = packet.end() < frame.packetEnd;
    if (cut && Framing.looksLikeHeader(data, start, end)) {
      reject(
          packet,
          "the datagram was captured only in part; capture with a larger snap length (tcpdump -s"
              + " 0)");
    } else if (exportPorts.get(port) && start <= end) {
      datagrams.decode(
          new Datagram(data, start, end, packet.offset(), headers.source(), packet.time()), events);
    } else {
      source.reading().skip("other packet", 1);
    }
  }
}
