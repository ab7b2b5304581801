package org.netverdict.connectors.vpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Pattern;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** AWS VPC flow logs as text: the default fields, or any others under a header line. */
public final class VpcFormat implements Format {
  private static final Pattern DEFAULT_RECORD =
      Pattern.compile("(?<![\\w.])2\\s+(?:\\d{12}|unknown)\\s+eni-\\p{XDigit}+\\s");

  @Override
  public String name() {
    return "vpc";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    String start = new String(head, 0, Math.min(head.length, 2_000), UTF_8).replace("\uFEFF", "");
    return start
            .lines()
            .filter(line -> !line.isBlank())
            .limit(2)
            .anyMatch(line ->
                !line.startsWith("{")
                    && (VpcLog.isHeader(VpcLog.words(line)) || DEFAULT_RECORD.matcher(line).find()))
        ? 85
        : 0;
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new VpcLog(source));
  }
}
