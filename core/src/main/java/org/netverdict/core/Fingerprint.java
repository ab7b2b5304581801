package org.netverdict.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Repeatable ids and versions, from content. */
public final class Fingerprint {
  private Fingerprint() {}

  /** Returns 32 hexadecimal digits that depend on the text of each part and on where each ends. */
  public static String of(Object... parts) {
    StringBuilder text = new StringBuilder();
    for (Object part : parts) {
      String value = part.toString();
      text.append(value.length()).append(':').append(value);
    }
    return ofBytes(text.toString().getBytes(UTF_8));
  }

  public static String ofBytes(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
