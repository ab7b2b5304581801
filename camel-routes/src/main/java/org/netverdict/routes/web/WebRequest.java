package org.netverdict.routes.web;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.http.HttpServerRequest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.netverdict.core.Address;

/**
 * An HTTP request without its body. The path and query are as they were sent, not yet decoded.
 *
 * @param headers by their names in lower case; repeated ones are joined by commas
 */
public record WebRequest(
    String method, String path, String query, Map<String, String> headers, Address peer) {
  static WebRequest of(HttpServerRequest request) {
    Map<String, String> headers = new HashMap<>();
    for (Map.Entry<String, String> header : request.headers()) {
      headers.merge(
          header.getKey().toLowerCase(Locale.ROOT), header.getValue(), (a, b) -> a + ", " + b);
    }
    return new WebRequest(
        request.method().name(),
        requireNonNullElse(request.path(), ""),
        requireNonNullElse(request.query(), ""),
        headers,
        WebServer.peer(request));
  }

  /** Returns a header, or empty text. */
  public String header(String name) {
    return headers.getOrDefault(name, "");
  }
}
