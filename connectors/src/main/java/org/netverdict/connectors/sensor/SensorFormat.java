package org.netverdict.connectors.sensor;

import java.util.Optional;
import java.util.regex.Pattern;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** The formats that share one decoder, because real logs mix them. They differ only in name. */
abstract class SensorFormat implements Format {
  static final Pattern ALERT =
      Pattern.compile(
          "\\[\\d{1,10}:\\d{1,10}:\\d{1,10}]|\\d\\d:\\d\\d:\\d\\d\\.\\d{6}(?: ,\\d|,"
              + " )|\\d\\d/\\d\\d-\\d\\d:\\d\\d:\\d\\d\\.\\d{6} ?\"? ?[,;\t]|\"rule\\\\?\" ?:"
              + " ?\\\\?\"\\d+:\\d|\"(?:dst_ap|dst_addr|pkt_gen)\\\\?\" ?:");
  static final Pattern EVE = Pattern.compile("\"event_type\\\\?\" ?:");

  static boolean holdsAlerts(String text) {
    return EVE.matcher(text).find() || ALERT.matcher(text).find();
  }

  /** Says from 0 to 100 how well the first bytes fit, given as one character each. */
  abstract int fit(String head, ReadOptions options);

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    return fit(Bytes.marks(head), options);
  }

  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.of(new SensorLog(source));
  }
}
