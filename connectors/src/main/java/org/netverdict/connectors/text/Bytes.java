package org.netverdict.connectors.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in a range of bytes, eight at a time where that pays. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  /** Returns the place of the first of either character, or {@code to}. */
  public static int find(byte[] bytes, int from, int to, char one, char other) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long hits = zeroBytes(word ^ (ONES * one)) | zeroBytes(word ^ (ONES * other));
      if (hits != 0) {
        return at + (Long.numberOfTrailingZeros(hits) >> 3);
      }
    }
    while (at < to && bytes[at] != (byte) one && bytes[at] != (byte) other) {
      at++;
    }
    return Math.min(at, to);
  }

  /** Returns the place of the character, or {@code to}. */
  public static int find(byte[] bytes, int from, int to, char wanted) {
    return find(bytes, from, to, wanted, wanted);
  }

  /** Returns the last place of the character, or -1. */
  public static int findLast(byte[] bytes, int from, int to, char wanted) {
    int at = to - 1;
    for (; at + 1 - Long.BYTES >= from; at -= Long.BYTES) {
      long word = (long) WORDS.get(bytes, at + 1 - Long.BYTES);
      long hits = zeroBytes(Long.reverseBytes(word) ^ (ONES * wanted));
      if (hits != 0) {
        return at - (Long.numberOfTrailingZeros(hits) >> 3);
      }
    }
    while (at >= from && bytes[at] != wanted) {
      at--;
    }
    return at < from ? -1 : at;
  }

  public static boolean startsWith(byte[] bytes, int from, int to, String ascii) {
    if (to - from < ascii.length()) {
      return false;
    }
    for (int i = 0; i < ascii.length(); i++) {
      if (bytes[from + i] != (byte) ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the first place that holds no blank, line end or other control character. */
  public static int skipBlanks(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns where the range ends once blanks are taken off. */
  public static int trimEnd(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isBlank(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  public static boolean isBlank(byte value) {
    return value >= 0 && value <= ' ';
  }

  public static boolean isDigit(int value) {
    return value >= '0' && value <= '9';
  }

  /** Returns the value of one to 18 digits, or -1 if the range holds anything else. */
  public static long number(byte[] bytes, int from, int to) {
    if (to <= from || to - from > 18) {
      return -1;
    }
    long value = 0;
    for (int at = from; at < to; at++) {
      if (!isDigit(bytes[at])) {
        return -1;
      }
      value = value * 10 + bytes[at] - '0';
    }
    return value;
  }

  public static int hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = Long.rotateLeft(hash, 23) * 31 + (long) WORDS.get(bytes, at);
    }
    for (; at < to; at++) {
      hash = hash * 31 + bytes[at];
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  public static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  /** Returns an input's first bytes with one character for each, to look for ASCII marks in. */
  public static String marks(byte[] head) {
    return new String(head, ISO_8859_1);
  }

  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
  }
}
