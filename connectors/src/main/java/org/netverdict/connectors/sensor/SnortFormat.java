package org.netverdict.connectors.sensor;

import java.util.regex.Pattern;
import org.netverdict.core.format.ReadOptions;

/** Snort 2 and 3: fast, full, CSV, JSON and syslog. */
public final class SnortFormat extends SensorFormat {
  private static final Pattern SYSLOG_OR_BANNER =
      Pattern.compile(
          "(?m)^(?:<\\d{1,3}>|(?:[A-Z][a-z]{2} [ \\d]\\d"
              + " \\d\\d:\\d\\d:\\d\\d|\\d{4}-\\d\\d-\\d\\dT[-+:.\\dZ]{8,24}) \\S+ \\S+: |Running"
              + " in IDS mode|o\"\\)~)");

  @Override
  public String name() {
    return "snort";
  }

  @Override
  int fit(String head, ReadOptions options) {
    if (head.contains("[**] [") || ALERT.matcher(head).find()) {
      return 55;
    }
    return !options.csvFields().isEmpty() ? 30 : SYSLOG_OR_BANNER.matcher(head).find() ? 2 : 0;
  }
}
