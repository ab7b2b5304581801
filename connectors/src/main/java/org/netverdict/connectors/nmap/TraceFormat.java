package org.netverdict.connectors.nmap;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import org.netverdict.connectors.text.Line;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** The lines that {@code nmap --packet-trace} and Nping print for each probe and reply. */
public final class TraceFormat implements Format {
  private static final Pattern MARK =
      Pattern.compile("(?m)^(?:(?:SENT|CONN) \\(\\d+\\.\\d+s\\) |Starting Nping )");

  @Override
  public String name() {
    return "trace";
  }

  /** Nmap's other text is claimed too, weakly, so that the user is told what to write instead. */
  @Override
  public int recognise(byte[] head, ReadOptions options) {
    String text = new Line(head, 0, head.length, 1, Instant.EPOCH).undecorated().text();
    if (text.contains("s) ") && MARK.matcher(text).find()) {
      return 86;
    }
    return text.contains("Nmap scan report for ") || text.startsWith("# Nmap ") ? 20 : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new TraceDecoder(source));
  }
}
