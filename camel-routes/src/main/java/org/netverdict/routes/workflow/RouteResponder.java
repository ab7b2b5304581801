package org.netverdict.routes.workflow;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.netverdict.core.config.Section;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.rule.Phase;
import org.netverdict.routes.delivery.RouteFile;

/** Hands each action, as JSON text, to a site's own Camel routes at {@code direct:actions}. */
public final class RouteResponder implements Responder.Receiver {
  private final RouteFile routes;
  private final Function<Map<String, String>, String> json;

  public RouteResponder(Section settings, Function<Map<String, String>, String> json) {
    this.routes = new RouteFile(settings, "direct:actions");
    this.json = json;
  }

  @Override
  public String check() throws IOException {
    routes.start();
    return routes + " start; no action was sent through them";
  }

  @Override
  public String send(Phase phase, PlannedAction planned, Map<String, String> values)
      throws IOException {
    Map<String, String> body = new LinkedHashMap<>(values);
    body.put("phase", phase.name().toLowerCase(Locale.ROOT));
    Map<String, String> headers = new HashMap<>(body);
    headers.keySet().retainAll(Set.of("action", "phase", "step", "target", "until", "severity"));
    routes.send(json.apply(body), headers);
    return "";
  }

  @Override
  public void close() {
    routes.close();
  }
}
