package org.netverdict.connectors.text;

import org.jspecify.annotations.Nullable;

/** The header of a syslog line: RFC 3164, RFC 5424, or what rsyslog and journalctl write. */
public record Syslog(String time, String program, Line message) {
  private static final int TRADITIONAL_TIME = "Sep  5 16:05:26".length();

  /** Returns the line's parts, or null if it has no syslog header. The time may be empty. */
  public static @Nullable Syslog of(Line line) {
    byte[] bytes = line.bytes();
    int to = line.to();
    int at = line.from();
    if (line.at(0) == '<') {
      int close = Bytes.find(bytes, at, Math.min(to, at + 5), '>');
      if (close == to || Bytes.number(bytes, at + 1, close) < 0) {
        return null;
      }
      at = close + 1;
    }
    boolean hasPriority = at > line.from();
    if (Bytes.startsWith(bytes, at, to, "1 ") && (hasPriority || isIsoTime(bytes, at + 2, to))) {
      return structured(line, at + 2);
    }
    int timeEnd = isIsoTime(bytes, at, to) ? wordEnd(line, at) : traditionalTimeEnd(line, at);
    if (timeEnd == at && !hasPriority) {
      return null;
    }
    return tagged(line, Bytes.text(bytes, at, timeEnd), timeEnd);
  }

  /** Finds the tag, which ends in a colon and may follow a host name and a facility. */
  private static Syslog tagged(Line line, String time, int from) {
    byte[] bytes = line.bytes();
    int at = Bytes.skipBlanks(bytes, from, line.to());
    for (int word = 0; word < 4 && at < line.to() && bytes[at] != '[' && bytes[at] != '{'; word++) {
      int end = wordEnd(line, at);
      if (bytes[end - 1] == ':') {
        return new Syslog(time, Bytes.text(bytes, at, end - 1), line.rest(end));
      }
      if (end - at > 5 && bytes[at + 2] == '/' && Bytes.isDigit(bytes[at])) {
        break;
      }
      at = Bytes.skipBlanks(bytes, end, line.to());
    }
    return new Syslog(time, "", line.rest(at));
  }

  private static Syslog structured(Line line, int from) {
    byte[] bytes = line.bytes();
    String[] words = new String[5];
    int at = from;
    for (int i = 0; i < words.length; i++) {
      int end = wordEnd(line, at);
      words[i] = Bytes.text(bytes, at, end);
      at = Math.min(end + 1, line.to());
    }
    if (Bytes.startsWith(bytes, at, line.to(), "- ")) {
      at += 2;
    }
    while (at + 1 < line.to() && bytes[at] == '[' && Character.isLetter(bytes[at + 1])) {
      while (at < line.to() && bytes[at] != ']') {
        at += bytes[at] == '\\' ? 2 : 1;
      }
      at = Math.min(at + 1, line.to());
    }
    Line message = line.rest(at);
    if (message.startsWith("\u00ef\u00bb\u00bf")) {
      message = message.rest(message.from() + 3);
    }
    return new Syslog(words[0].equals("-") ? "" : words[0], words[2], message);
  }

  private static boolean isIsoTime(byte[] bytes, int at, int to) {
    return to - at > 19 && bytes[at + 4] == '-' && bytes[at + 10] == 'T' && bytes[at + 13] == ':';
  }

  /** Returns the end of "Sep 5 16:05:26", with a year before the clock if there is one. */
  private static int traditionalTimeEnd(Line line, int from) {
    byte[] bytes = line.bytes();
    if (line.to() - from < TRADITIONAL_TIME
        || bytes[from + 3] != ' '
        || Times.month(Bytes.text(bytes, from, from + 3)) == 0) {
      return from;
    }
    int limit = Math.min(line.to(), from + TRADITIONAL_TIME + 1);
    int colon = Bytes.find(bytes, from, limit, ':');
    return Bytes.isDigit(bytes[colon - 1]) && colon < line.to() && bytes[colon] == ':'
        ? wordEnd(line, colon)
        : from;
  }

  private static int wordEnd(Line line, int from) {
    return Bytes.find(line.bytes(), from, line.to(), ' ');
  }
}
