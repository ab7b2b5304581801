package org.netverdict.connectors.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;
import org.netverdict.core.config.Section;

/** The {@code Authorization} header for Elasticsearch or Kibana. */
public final class Credentials {
  private Credentials() {}

  /**
   * Reads {@code api_key}, or {@code username} and {@code password}, or else the login in the URL.
   */
  public static Optional<String> from(Section settings, ServerUrl endpoint) {
    Optional<String> key = settings.get("api_key", Credentials::headerValue);
    Optional<String> user = settings.text("username");
    Optional<String> password = settings.text("password");
    if (user.isPresent() != password.isPresent()) {
      settings.problem(
          user.isPresent() ? "username" : "password", "username and password go together");
    } else if (key.isPresent() && user.isPresent()) {
      settings.problem("api_key", "give either this or a username");
    }
    // A key is given either encoded, or as ID:SECRET.
    return key.map(text -> "ApiKey " + (text.contains(":") ? encoded(text) : text))
        .or(() ->
            user.map(name -> name + ":" + password.orElse(""))
                .or(() -> Optional.ofNullable(endpoint.uri().getUserInfo()))
                .map(login -> "Basic " + encoded(login)));
  }

  /** Checks a header's value without repeating it. */
  public static String headerValue(String text) {
    if (!text.strip().matches("[\\x20-\\x7e]*")) {
      throw new IllegalArgumentException("expected one line of ASCII text");
    }
    return text.strip();
  }

  private static String encoded(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
