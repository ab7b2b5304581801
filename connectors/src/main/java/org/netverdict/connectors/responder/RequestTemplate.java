package org.netverdict.connectors.responder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.Map;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.playbook.TextTemplate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.json.JsonMapper;

/**
 * An HTTP request with names in its address and body. Each value is escaped for the place where it
 * lands.
 *
 * @param server the address with the names left out, which cannot change its host
 * @param body empty for none
 */
record RequestTemplate(
    ServerUrl server, String url, String method, BodyFormat format, String body) {
  /** How a body is written. */
  enum BodyFormat {
    JSON("application/json"),
    FORM("application/x-www-form-urlencoded"),
    XML("application/xml; charset=utf-8"),
    TEXT("text/plain; charset=utf-8");

    private final String type;

    BodyFormat(String type) {
      this.type = type;
    }

    String escape(String value) {
      return switch (this) {
        case JSON -> {
          StringBuilder escaped = new StringBuilder();
          JsonStringEncoder.getInstance().quoteAsString(value, escaped);
          yield escaped.toString();
        }
        case FORM -> URLEncoder.encode(value, UTF_8).replace("+", "%20");
        case XML ->
            value
                .replaceAll("[\\p{Cntrl}\\uFFFE\\uFFFF&&[^\\t\\n]]", "?")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&apos;");
        case TEXT -> value;
      };
    }
  }

  private enum Method {
    GET,
    POST,
    PUT,
    PATCH,
    DELETE
  }

  /** Reads one request. With no address of its own it has the fallback. */
  static RequestTemplate read(Section settings, String urlKey, String fallback, BodyFormat format) {
    String url = settings.get(urlKey, RequestTemplate::checkUrl).orElse(fallback);
    String body = settings.get("body", text -> checkBody(text, format)).orElse("");
    Method method =
        settings
            .get("method", Values.oneOf(Method.class))
            .orElse(body.isEmpty() ? Method.GET : Method.POST);
    return new RequestTemplate(
        url.isEmpty() ? ServerUrl.INVALID : serverOf(url), url, method.name(), format, body);
  }

  HttpRequest build(HttpRequest.Builder common, Map<String, String> values) {
    // A value of dots alone would be a step up the path.
    HttpRequest.Builder request =
        common
            .copy()
            .uri(
                URI.create(
                    TextTemplate.fill(
                        url,
                        values,
                        value -> value.matches("\\.+") ? "_" : BodyFormat.FORM.escape(value))));
    if (body.isEmpty()) {
      return request.method(method, HttpRequest.BodyPublishers.noBody()).build();
    }
    if (request.copy().build().headers().firstValue("Content-Type").isEmpty()) {
      request.setHeader("Content-Type", format.type);
    }
    return request
        .method(
            method,
            HttpRequest.BodyPublishers.ofString(TextTemplate.fill(body, values, format::escape)))
        .build();
  }

  private static ServerUrl serverOf(String url) {
    return ServerUrl.parser("https", "http").apply(TextTemplate.fill(url, Map.of(), _ -> "x"));
  }

  private static String checkUrl(String url) {
    if (!url.matches("https?://[^/?#{}]+([/?].*)?")) {
      throw new IllegalArgumentException(
          "expected a URL that starts with https:// or http://, with no name in braces before its"
              + " path");
    }
    serverOf(TextTemplate.check(url, TextTemplate.REQUEST_NAMES));
    return url;
  }

  /** A name outside a JSON string could add fields of its own, and is found by filling one in. */
  private static String checkBody(String body, BodyFormat format) {
    TextTemplate.check(body, TextTemplate.REQUEST_NAMES);
    try {
      if (format == BodyFormat.JSON) {
        JsonMapper.shared().readTree(TextTemplate.fill(body, Map.of(), _ -> "x y"));
      }
      return body;
    } catch (JacksonException e) {
      // The library's own message quotes the text, which may hold a secret.
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new IllegalArgumentException(
          "its line "
              + line
              + " is not valid JSON; each {{name}} must stand inside a quoted string");
    }
  }
}
