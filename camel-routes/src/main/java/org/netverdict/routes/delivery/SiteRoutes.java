package org.netverdict.routes.delivery;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/**
 * The output that hands each verdict, as JSON text, to a site's own Camel routes at {@code
 * direct:verdicts}.
 */
public final class SiteRoutes implements OutputType {
  private final Function<Verdict, String> json;

  public SiteRoutes(Function<Verdict, String> json) {
    this.json = json;
  }

  @Override
  public String key() {
    return "routes";
  }

  @Override
  public Output configure(Section settings) {
    return new RoutesOutput(new RouteFile(settings, "direct:verdicts"));
  }

  private final class RoutesOutput implements Output {
    private final RouteFile routes;
    private String lastHandedOver = "";

    RoutesOutput(RouteFile routes) {
      this.routes = routes;
    }

    @Override
    public void check() throws IOException {
      routes.start();
    }

    @Override
    public String checked() {
      return routes + " start; no verdict was sent through them";
    }

    @Override
    public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
      int next = verdicts.stream().map(Verdict::id).toList().indexOf(lastHandedOver) + 1;
      for (Verdict verdict : verdicts.subList(next, verdicts.size())) {
        routes.send(
            json.apply(verdict),
            Map.of(
                "id",
                verdict.id(),
                "analysis",
                verdict.analysis(),
                "outcome",
                verdict.outcome(),
                "severity",
                verdict.severity().toString(),
                "subject",
                verdict.subject().toString()));
        lastHandedOver = verdict.id();
      }
      lastHandedOver = "";
      return List.of();
    }

    @Override
    public void close() {
      routes.close();
    }
  }
}
