package org.netverdict.connectors.sensor;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.connectors.text.Line;

/** Snort 3 writes a rule's message into its JSON as it is, with any quote and backslash. */
final class Snort3Message {
  private static final String LABEL = "\"msg\" : \"";
  private static final Pattern END = Pattern.compile("\"(?:, \"[a-z0-9_]+\" : | }$)");

  /** What a tool that has rewritten the record properly would leave. */
  private static final Pattern PROPER_ESCAPE = Pattern.compile("\\\\(?:[\"\\\\]|u\\p{XDigit}{4})");

  private Snort3Message() {}

  /** Returns the record with its message escaped, or the same line if it needs nothing. */
  static Line mended(Line line) {
    if (!line.startsWith("{ \"")) {
      return line;
    }
    String text = line.text();
    int start = text.indexOf(LABEL) + LABEL.length();
    Matcher end = END.matcher(text);
    if (start < LABEL.length() || !end.find(start)) {
      return line;
    }
    String message = text.substring(start, end.start());
    String rest = PROPER_ESCAPE.matcher(message).replaceAll("");
    if (rest.indexOf('"') < 0 && rest.indexOf('\\') < 0) {
      return line;
    }
    return line.holding(
        text.substring(0, start)
            + message.replace("\\", "\\\\").replace("\"", "\\\"")
            + text.substring(end.start()));
  }
}
