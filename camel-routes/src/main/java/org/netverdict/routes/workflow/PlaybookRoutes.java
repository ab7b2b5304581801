package org.netverdict.routes.workflow;

import static java.util.Objects.requireNonNull;

import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.incident.Action;
import org.netverdict.core.playbook.PlaybookRun;

/** Takes a {@link PlaybookRun} from one step's route to the next, until it ends or has to wait. */
final class PlaybookRoutes extends RouteBuilder {
  static final String ENTRANCE = "direct:playbook";

  @Override
  public void configure() {
    errorHandler(noErrorHandler());
    from(ENTRANCE).routeId("playbook").dynamicRouter().exchange(PlaybookRoutes::nextStep);
    for (Action.Kind kind : Action.Kind.values()) {
      from(uri(kind))
          .routeId("step-" + kind)
          .process()
          .body(PlaybookRun.class, PlaybookRun::advance);
    }
  }

  private static @Nullable String nextStep(Exchange exchange) {
    return requireNonNull(exchange.getIn().getBody(PlaybookRun.class))
        .next()
        .map(PlaybookRoutes::uri)
        .orElse(null);
  }

  private static String uri(Action.Kind kind) {
    return "direct:step-" + kind;
  }
}
