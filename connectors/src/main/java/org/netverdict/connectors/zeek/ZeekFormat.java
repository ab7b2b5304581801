package org.netverdict.connectors.zeek;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.regex.Pattern;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** Zeek's logs, as TSV or JSON. Connections and notices are read, and the other logs counted. */
public final class ZeekFormat implements Format {
  private static final Pattern HEADER =
      Pattern.compile("(?m)^\\W{0,3}#(?:separator \\\\x09|fields\\s+(?:_\\w+\\s+){0,4}ts\\s)");
  private static final Pattern TIME = Pattern.compile("\"ts\" ?: ?[\"\\d]");
  private static final Pattern FIELD =
      Pattern.compile(
          "\"(?:(?:id[._])?orig_h|_path|fuid|peer|ts_delta)\" ?:|\"note\" ?: ?\"\\w+::");
  private static final int FIRST_RECORD = 2_000;

  @Override
  public String name() {
    return "zeek";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    String text = new String(head, 0, Math.min(head.length, FIRST_RECORD), ISO_8859_1);
    if (HEADER.matcher(text).find()) {
      return 90;
    }
    // A shipper's or Wazuh's document may hold a Zeek record, and is not one.
    boolean wrapped = text.contains("\"ecs\"") || text.contains("\"manager\"");
    return !wrapped && TIME.matcher(text).find() && FIELD.matcher(text).find() ? 80 : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new ZeekLog(source));
  }
}
