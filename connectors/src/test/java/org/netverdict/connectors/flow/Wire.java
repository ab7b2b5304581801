package org.netverdict.connectors.flow;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/** Builds export datagrams and captures for tests. */
final class Wire {
  static final long NOW = Instant.parse("2026-05-01T10:00:00Z").getEpochSecond();
  static final int UPTIME = 500_000;

  private Wire() {}

  /** Joins numbers, given as pairs of width and value, and byte arrays. */
  static byte[] bytes(Object... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] instanceof byte[] raw) {
        out.writeBytes(raw);
      } else {
        int width = (Integer) parts[i];
        out.write(
            ByteBuffer.allocate(8).putLong(((Number) parts[++i]).longValue()).array(),
            8 - width,
            width);
      }
    }
    return out.toByteArray();
  }

  static byte[] ip(String text) {
    Address address = Address.parse(text);
    return address.isV4() ? bytes(4, address.low()) : bytes(8, address.high(), 8, address.low());
  }

  static byte[] set(int id, Object... content) {
    byte[] body = bytes(content);
    return bytes(2, id, 2, body.length + 4, body);
  }

  /** Returns a template record from pairs of element and length. */
  static byte[] template(int id, int... fields) {
    return bytes(
        2,
        id,
        2,
        fields.length / 2,
        bytes(IntStream.of(fields).boxed().flatMap(value -> Stream.of(2, value)).toArray()));
  }

  static byte[] v5(int uptime, int sampling, byte[]... records) {
    return bytes(
        2,
        5,
        2,
        records.length,
        4,
        uptime,
        4,
        NOW,
        4,
        0,
        4,
        0,
        2,
        0,
        2,
        sampling,
        bytes((Object[]) records));
  }

  static byte[] v5Record(int protocol, long packets, int first, int last) {
    return bytes(
        ip("198.51.100.1"),
        ip("10.0.0.5"),
        8,
        0,
        4,
        packets,
        4,
        packets * 40,
        4,
        first,
        4,
        last,
        2,
        1234,
        2,
        443,
        2,
        2,
        1,
        protocol,
        1,
        0,
        8,
        0);
  }

  static byte[] v9(int domain, byte[]... sets) {
    return bytes(2, 9, 2, sets.length, 4, UPTIME, 4, NOW, 4, 1, 4, domain, bytes((Object[]) sets));
  }

  static byte[] ipfix(byte[]... sets) {
    byte[] body = bytes((Object[]) sets);
    return bytes(2, 10, 2, 16 + body.length, 4, NOW, 4, 1, 4, 0, body);
  }

  static byte[] ipv4(String from, String to, int protocol, int fragment, byte[] payload) {
    return bytes(
        2,
        0x4500,
        2,
        20 + payload.length,
        2,
        7,
        2,
        fragment,
        1,
        64,
        1,
        protocol,
        2,
        0,
        ip(from),
        ip(to),
        payload);
  }

  static byte[] udp(int port, byte[] payload) {
    return bytes(2, 40_000, 2, port, 2, 8 + payload.length, 2, 0, payload);
  }

  static byte[] ethernet(byte[] packet) {
    return bytes(new byte[12], 2, 0x8100, 2, 5, 2, 0x0800, packet);
  }

  static byte[] exported(String exporter, byte[] datagram) {
    return ethernet(ipv4(exporter, "10.0.0.2", Flow.UDP, 0, udp(12_345, datagram)));
  }

  static byte[] pcap(byte[]... frames) {
    Stream<byte[]> packets =
        Stream.of(frames)
            .map(frame -> bytes(4, NOW, 4, 250_000, 4, frame.length, 4, frame.length, frame));
    return bytes(4, 0xa1b2c3d4, 2, 2, 2, 4, 8, 0, 4, 65_535, 4, 1, bytes(packets.toArray()));
  }

  static byte[] pcapng(byte[] frame) {
    byte[] padded = Arrays.copyOf(frame, (frame.length + 3) & ~3);
    return bytes(
        4,
        0x0a0d0d0a,
        4,
        28,
        4,
        0x1a2b3c4d,
        2,
        1,
        2,
        0,
        8,
        -1,
        4,
        28,
        4,
        1,
        4,
        32,
        2,
        1,
        2,
        0,
        4,
        0,
        2,
        9,
        2,
        1,
        1,
        9,
        3,
        0,
        4,
        0,
        4,
        32,
        4,
        6,
        4,
        32 + padded.length,
        4,
        0,
        8,
        NOW * 1_000_000_000 + 5_000_000,
        4,
        frame.length,
        4,
        frame.length,
        padded,
        4,
        32 + padded.length);
  }
}
