package org.netverdict.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;

/** The text of a file that people type or save. */
public final class TypedText {
  private TypedText() {}

  /**
   * Returns the file's text. One that is not UTF-8 is reported with its line, and reads as empty.
   */
  public static String decode(String fileName, byte[] content, Problems problems) {
    String text = new String(content, UTF_8).replace("\uFEFF", "").replaceAll("\r\n?", "\n");
    int damaged = text.replace('\0', '\uFFFD').indexOf('\uFFFD');
    if (damaged < 0) {
      return text;
    }
    problems.add(
        fileName + ":" + text.substring(0, damaged + 1).lines().count(),
        "this is not UTF-8 text; save the file as "
            + (fileName.matches("(?i).*\\.csv") ? "\"CSV UTF-8\"" : "UTF-8"));
    return "";
  }

  /** Spells each accented letter in one way, since systems differ and the two ways look alike. */
  public static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
