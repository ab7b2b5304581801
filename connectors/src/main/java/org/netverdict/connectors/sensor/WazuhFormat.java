package org.netverdict.connectors.sensor;

import java.util.regex.Pattern;
import org.netverdict.connectors.wazuh.WazuhAlerts;
import org.netverdict.core.format.ReadOptions;

/** Wazuh's alerts.json, archives.json and archives.log. */
public final class WazuhFormat extends SensorFormat {
  private static final Pattern MANAGER = Pattern.compile("\"manager\" ?: ?\\{\\s*\"name\"");

  @Override
  public String name() {
    return "wazuh";
  }

  @Override
  int fit(String head, ReadOptions options) {
    return WazuhAlerts.startsArchive(head)
            || (head.contains("\"manager\"") && MANAGER.matcher(head).find())
        ? 59
        : 0;
  }
}
