package org.netverdict.app.service;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.function.IntUnaryOperator;

/** Writes NetFlow v5 datagrams. */
final class FlowExport {
  private static final int UPTIME = 100_000;

  private FlowExport() {}

  /** Returns UDP flows of the second before the time, with addresses by their place. */
  static byte[] v5(
      Instant time, int flows, IntUnaryOperator source, IntUnaryOperator destination, int packets) {
    ByteBuffer out = ByteBuffer.allocate(24 + 48 * flows);
    out.putShort((short) 5).putShort((short) flows).putInt(UPTIME);
    out.putInt((int) time.getEpochSecond()).position(24);
    for (int flow = 0; flow < flows; flow++) {
      out.putInt(source.applyAsInt(flow)).putInt(destination.applyAsInt(flow)).putLong(0);
      out.putInt(packets).putInt(packets * 100).putInt(UPTIME - 1000).putInt(UPTIME);
      out.putShort((short) (1024 + flow)).putShort((short) 443).putInt(17 << 8).putLong(0);
    }
    return out.array();
  }
}
