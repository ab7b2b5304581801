package org.netverdict.connectors.flow;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Big-endian numbers in an array. */
final class BigEndian {
  private static final VarHandle CHARS =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private BigEndian() {}

  static int u8(byte[] data, int at) {
    return data[at] & 0xff;
  }

  static int u16(byte[] data, int at) {
    return (char) CHARS.get(data, at);
  }

  static int i32(byte[] data, int at) {
    return (int) INTS.get(data, at);
  }

  static long u32(byte[] data, int at) {
    return Integer.toUnsignedLong(i32(data, at));
  }

  static long i64(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  /** Reads an integer of 1 to 8 bytes, since exporters may shorten any. */
  static long unsigned(byte[] data, int at, int length) {
    if (at + 8 <= data.length) {
      return i64(data, at) >>> (64 - 8 * length);
    }
    long value = 0;
    for (int i = 0; i < length; i++) {
      value = value << 8 | u8(data, at + i);
    }
    return value;
  }
}
