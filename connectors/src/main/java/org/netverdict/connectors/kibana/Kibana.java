package org.netverdict.connectors.kibana;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import org.netverdict.connectors.net.Credentials;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.connectors.net.Trust;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Deadline;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** One space of a Kibana, into which objects are imported. Failures are worded for the user. */
public final class Kibana {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(2);
  private static final String BOUNDARY = "netverdict-import-boundary";

  private final ServerUrl url;
  private final String basePath;
  private final Optional<String> authorization;
  private final Trust trust;

  /** Reads {@code kibana}, {@code space}, and the login and TLS settings. */
  public Kibana(Section settings) {
    url = settings.required("kibana", ServerUrl.parser("http", "https")).orElse(ServerUrl.INVALID);
    authorization = Credentials.from(settings, url);
    trust = Trust.from(settings);
    // An address copied from the browser goes on with /app/, and may name a space already.
    String path = url.uri().getRawPath().replaceFirst("(/app/.*|/+)$", "");
    basePath =
        settings
            .get("space", Kibana::spacePath)
            .map(space -> path.replaceFirst("/s/[^/]+$", "") + space)
            .orElse(path);
  }

  private static String spacePath(String id) {
    if (!id.matches("[a-z0-9_-]+")) {
      throw new IllegalArgumentException(
          "expected a space's id as its URL shows it, such as security-team");
    }
    return id.equals("default") ? "" : "/s/" + id;
  }

  /** Imports saved objects over those of the same ids, and returns how many Kibana took. */
  public int importObjects(String ndjson) throws IOException {
    JsonNode reply = upload("/api/saved_objects/_import?overwrite=true", ndjson);
    requireSuccess(reply);
    return reply.path("successCount").asInt(0);
  }

  /**
   * Imports a detection rule. Returns false if it is there already, with whatever its users have
   * added.
   */
  public boolean importRule(String ndjson) throws IOException {
    JsonNode reply = upload("/api/detection_engine/rules/_import?overwrite=false", ndjson);
    if (reply.at("/errors/0/error/status_code").asInt(0) == 409) {
      return false;
    }
    requireSuccess(reply);
    return true;
  }

  /** A failed import is answered with status 200. */
  private void requireSuccess(JsonNode reply) throws IOException {
    if (!reply.path("success").asBoolean(false)) {
      StringBuilder message = new StringBuilder(this + " did not import everything");
      for (JsonNode failure : reply.path("errors")) {
        message
            .append("\n  ")
            .append(failure.path("id").asString(failure.path("rule_id").asString("")))
            .append(": ")
            .append(failure.path("error"));
      }
      throw new IOException(message.toString());
    }
  }

  private JsonNode upload(String path, String ndjson) throws IOException {
    String form =
        String.join(
            "\r\n",
            "--" + BOUNDARY,
            "Content-Disposition: form-data; name=\"file\"; filename=\"netverdict.ndjson\"",
            "Content-Type: application/ndjson",
            "",
            ndjson,
            "--" + BOUNDARY + "--",
            "");
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + basePath + path))
            .header("kbn-xsrf", "true")
            .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
            .POST(HttpRequest.BodyPublishers.ofString(form));
    authorization.ifPresent(value -> request.header("Authorization", value));
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(ServerUrl.TIMEOUT)
            .sslContext(trust.context())
            .build();
    HttpResponse<String> response;
    try {
      response =
          Deadline.within(
              ANSWER_TIMEOUT,
              () -> client.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    } catch (IOException e) {
      throw ServerUrl.unreachable(toString(), e);
    }
    JsonNode reply = json(response.body());
    if (response.statusCode() != 200 || !reply.has("success")) {
      throw new IOException(
          this + " " + refusal(response.statusCode(), reply.path("message").asString("")));
    }
    return reply;
  }

  private String refusal(int status, String message) {
    return switch (status) {
      case 401 ->
          authorization.isPresent()
              ? "refused the credentials"
              : "needs a login: set NETVERDICT_KIBANA_API_KEY, or NETVERDICT_KIBANA_USERNAME and"
                  + " NETVERDICT_KIBANA_PASSWORD";
      case 403 -> "does not let this user import: " + message;
      case 404 -> "has no such import; check the URL's path and the space";
      default ->
          message.isEmpty()
              ? "gave status "
                  + status
                  + " and no import result; is it Kibana's URL, and has it finished starting?"
              : "refused the import: " + message;
    };
  }

  private static JsonNode json(String body) {
    try {
      return JSON.readTree(body);
    } catch (JacksonException e) {
      return JSON.missingNode();
    }
  }

  /** Returns the address of the list of dashboards. */
  public String dashboards() {
    return url + basePath + "/app/dashboards#/list?filter=netverdict";
  }

  @Override
  public String toString() {
    return "Kibana at " + url + basePath;
  }
}
