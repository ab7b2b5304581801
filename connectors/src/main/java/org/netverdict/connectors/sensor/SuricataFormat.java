package org.netverdict.connectors.sensor;

import java.util.regex.Pattern;
import org.netverdict.core.format.ReadOptions;

/** Suricata's fast.log and EVE. */
public final class SuricataFormat extends SensorFormat {
  private static final Pattern FAST =
      Pattern.compile("\\d\\d/\\d\\d/\\d{4}-[\\d:.]{15} +\\[| suricata(?:\\[\\d+])?: \\[");
  private static final int FIRST_LINES = 2000;

  @Override
  public String name() {
    return "suricata";
  }

  @Override
  int fit(String head, ReadOptions options) {
    boolean eve = head.contains("event_type") && EVE.matcher(head).find();
    return eve || FAST.matcher(head).region(0, Math.min(head.length(), FIRST_LINES)).find()
        ? 57
        : 0;
  }
}
