package org.netverdict.routes.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.Exchange;

/** The body that an HTTP route ends with. Nothing of the request is echoed beside it. */
@SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
public record Reply(int status, String contentType, byte[] body, Map<String, String> headers) {
  /** Makes a reply of text. */
  public Reply(int status, String type, String text) {
    this(status, type + "; charset=utf-8", text.getBytes(UTF_8), Map.of());
  }

  public static Reply line(int status, String line) {
    return new Reply(status, "text/plain", line + "\n");
  }

  /** Returns this with more headers. */
  public Reply with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(headers);
    all.putAll(more);
    return new Reply(status, contentType, body, all);
  }

  void setOn(Exchange exchange) {
    // Camel would filter some of them out, such as Cache-Control.
    putHeaders(WebServer.request(exchange).response());
    exchange.getMessage().getHeaders().clear();
    exchange.getMessage().setHeader(Exchange.CONTENT_TYPE, contentType);
    exchange.getMessage().setHeader(Exchange.HTTP_RESPONSE_CODE, status);
    exchange.getMessage().setBody(Buffer.buffer(body));
  }

  void send(HttpServerResponse response) {
    putHeaders(response);
    response.putHeader("Content-Type", contentType).setStatusCode(status).end(Buffer.buffer(body));
  }

  private void putHeaders(HttpServerResponse response) {
    response.headers().addAll(headers).set("X-Content-Type-Options", "nosniff");
  }
}
