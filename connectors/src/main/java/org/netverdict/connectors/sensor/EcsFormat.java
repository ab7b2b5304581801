package org.netverdict.connectors.sensor;

import java.util.regex.Pattern;
import org.netverdict.core.format.ReadOptions;

/** Documents from Elastic's integrations, and raw lines that a log shipper has wrapped in JSON. */
public final class EcsFormat extends SensorFormat {
  private static final Pattern FIELD =
      Pattern.compile("\"(?:ecs|ecs\\.version|destination|destination\\.ip)\" ?:");

  @Override
  public String name() {
    return "ecs";
  }

  @Override
  int fit(String head, ReadOptions options) {
    if (head.contains("\"@timestamp\"") && FIELD.matcher(head).find()) {
      return 58;
    }
    return head.contains("\"message\":") && head.contains("timestamp\":") ? 2 : 0;
  }
}
