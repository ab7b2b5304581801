package org.netverdict.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An IPv4 or IPv6 address. IPv4 is held in its IPv4-mapped form, so the two spellings are equal.
 */
public record Address(long high, long low) implements Comparable<Address> {
  private static final long MAPPED = 0xffff_0000_0000L;
  private static final Pattern IPV6_CHARACTERS = Pattern.compile("[0-9a-fA-F:.]{2,45}");

  public static Address v4(int bits) {
    return new Address(0, v4Low(bits));
  }

  /** Returns the low half of an IPv4 address, for code that keeps addresses in primitive arrays. */
  public static long v4Low(int bits) {
    return MAPPED | Integer.toUnsignedLong(bits);
  }

  /** Parses a literal, or throws {@link IllegalArgumentException}. Never looks a name up. */
  public static Address parse(String text) {
    Address address = tryParse(text);
    if (address == null) {
      throw new IllegalArgumentException(Words.quoted(text) + " is not an IP address");
    }
    return address;
  }

  /** Parses a literal, or returns null. Never looks a name up. */
  public static @Nullable Address tryParse(String text) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    return tryParse(bytes, 0, bytes.length);
  }

  /** Does the same for a range of bytes. */
  public static @Nullable Address tryParse(byte[] bytes, int from, int to) {
    Address address = parseV4(bytes, from, to);
    return address != null ? address : parseV6(new String(bytes, from, to - from, ISO_8859_1));
  }

  // The JDK also takes "1" and "1.2" for addresses, and sends what it cannot parse to DNS.
  private static @Nullable Address parseV4(byte[] bytes, int from, int to) {
    int bits = 0;
    int octet = 0;
    int digits = 0;
    int dots = 0;
    for (int at = from; at < to; at++) {
      int c = bytes[at];
      if (c == '.' && digits > 0) {
        bits = bits << 8 | octet;
        octet = 0;
        digits = 0;
        dots++;
      } else {
        octet = octet * 10 + c - '0';
        if (c < '0' || c > '9' || ++digits > 3 || octet > 255) {
          return null;
        }
      }
    }
    return dots == 3 && digits > 0 ? v4(bits << 8 | octet) : null;
  }

  private static @Nullable Address parseV6(String text) {
    int zone = text.indexOf('%');
    String literal = zone < 0 ? text : text.substring(0, zone);
    if (literal.indexOf(':') < 0 || !IPV6_CHARACTERS.matcher(literal).matches()) {
      return null;
    }
    try {
      // In brackets, the JDK takes the text as a literal or refuses it, with no look-up.
      return of(InetAddress.getAllByName("[" + literal + "]")[0]);
    } catch (UnknownHostException e) {
      return null;
    }
  }

  public static Address of(InetAddress address) {
    ByteBuffer bytes = ByteBuffer.wrap(address.getAddress());
    return bytes.remaining() == 4
        ? v4(bytes.getInt())
        : new Address(bytes.getLong(), bytes.getLong());
  }

  public boolean isV4() {
    return high == 0 && low >>> 32 == 0xffff;
  }

  @Override
  public int compareTo(Address other) {
    int order = Long.compareUnsigned(high, other.high);
    return order != 0 ? order : Long.compareUnsigned(low, other.low);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address that && low == that.low && high == that.high;
  }

  // Mixed, because neighbouring IPv6 networks collide under the default hash.
  @Override
  public int hashCode() {
    return (int) (((high * 0xC2B2AE3D27D4EB4FL + low) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  /** Returns the dotted form, or that of RFC 5952. */
  @Override
  public String toString() {
    if (isV4()) {
      return (low >> 24 & 255)
          + "."
          + (low >> 16 & 255)
          + "."
          + (low >> 8 & 255)
          + "."
          + (low & 255);
    }
    int gapStart = 0;
    int gapLength = 0;
    int run = 0;
    for (int i = 0; i < 8; i++) {
      run = group(i) == 0 ? run + 1 : 0;
      if (run > gapLength) {
        gapLength = run;
        gapStart = i - run + 1;
      }
    }
    return gapLength < 2
        ? groups(0, 8)
        : groups(0, gapStart) + "::" + groups(gapStart + gapLength, 8);
  }

  private String groups(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> Integer.toHexString(group(i)))
        .collect(Collectors.joining(":"));
  }

  private int group(int index) {
    return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index & 3))) & 0xffff;
  }
}
