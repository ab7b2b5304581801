package org.netverdict.routes.web;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import org.apache.camel.Exchange;

/** The body that an HTTP route ends with. Nothing of the request is echoed beside it. */
public record Reply(int status, String type, String text) {
  public static Reply line(int status, String line) {
    return new Reply(status, "text/plain", line + "\n");
  }

  void setOn(Exchange exchange) {
    exchange.getMessage().getHeaders().clear();
    exchange.getMessage().getHeaders().putAll(headers());
    exchange.getMessage().setHeader(Exchange.HTTP_RESPONSE_CODE, status);
    exchange.getMessage().setBody(Buffer.buffer(text));
  }

  void send(HttpServerResponse response) {
    response.headers().addAll(headers());
    response.setStatusCode(status).end(text);
  }

  private Map<String, String> headers() {
    return Map.of("Content-Type", type + "; charset=utf-8", "X-Content-Type-Options", "nosniff");
  }
}
