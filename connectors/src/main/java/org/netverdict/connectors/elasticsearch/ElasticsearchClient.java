package org.netverdict.connectors.elasticsearch;

import co.elastic.clients.transport.rest5_client.low_level.Request;
import co.elastic.clients.transport.rest5_client.low_level.Response;
import co.elastic.clients.transport.rest5_client.low_level.ResponseException;
import co.elastic.clients.transport.rest5_client.low_level.Rest5Client;
import co.elastic.clients.transport.rest5_client.low_level.Rest5ClientBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.net.Credentials;
import org.netverdict.connectors.net.RetryAfter;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.connectors.net.Trust;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Deadline;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * An Elasticsearch or OpenSearch cluster, through the official client's REST layer. That layer
 * sends plain JSON media types, which every version takes; the typed layer above it ties a client
 * to one.
 */
public final class ElasticsearchClient implements Closeable {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final Timeout ANSWER_TIMEOUT = Timeout.ofSeconds(60);
  private static final Duration LONGEST_EXCHANGE = Duration.ofSeconds(90);

  /** What the cluster answered. The body is a missing node if it was no JSON. */
  public record Answer(int status, JsonNode body) {
    public boolean isOk() {
      return status / 100 == 2;
    }

    /** Returns the error's type and reason, with those of its cause. */
    public String error() {
      JsonNode error = body.path("error");
      if (!error.isObject()) {
        return "status " + status + (error.isString() ? ", " + error.asString("") : "");
      }
      String cause = error.at("/caused_by/reason").asString("");
      return error.path("type").asString("")
          + ": "
          + error.path("reason").asString("")
          + (cause.isEmpty() ? "" : ": " + cause);
    }
  }

  private final String product;
  private final List<ServerUrl> nodes;
  private final Optional<String> authorization;
  private final Trust trust;
  private @Nullable Rest5Client client;

  /**
   * Reads the nodes under the key, "elasticsearch" or "opensearch", and the login and TLS settings.
   */
  public ElasticsearchClient(String key, Section settings) {
    product = key.equals("opensearch") ? "OpenSearch" : "Elasticsearch";
    nodes = settings.list(key, ServerUrl.parser("http", "https"));
    if (settings.node(key).isEmpty()) {
      settings.problem(key, "a URL is needed");
    }
    authorization = Credentials.from(settings, nodes.isEmpty() ? ServerUrl.INVALID : nodes.get(0));
    trust = Trust.from(settings);
  }

  /** Returns any answer but a refused login or a request to come back later, which throw. */
  public Answer send(String method, String path, byte @Nullable [] body) throws IOException {
    Request request = new Request(method, path);
    if (body != null) {
      request.setEntity(
          new ByteArrayEntity(
              body,
              path.contains("_bulk")
                  ? ContentType.create("application/x-ndjson")
                  : ContentType.create("application/json")));
    }
    Rest5Client connected = connect();
    Response response;
    try {
      response = Deadline.within(LONGEST_EXCHANGE, () -> connected.performRequest(request));
    } catch (ResponseException e) {
      response = e.getResponse();
    } catch (IOException | RuntimeException e) {
      close();
      throw ServerUrl.unreachable(toString(), e);
    }
    if (response.getStatusCode() == 401) {
      throw new IOException(
          this
              + (authorization.isPresent()
                  ? " refused the credentials"
                  : " needs a login: set api_key, or username and password"));
    }
    Answer reply = new Answer(response.getStatusCode(), json(response));
    String pause = response.getHeader(RetryAfter.HEADER);
    if (pause != null && !reply.isOk()) {
      throw RetryAfter.failure(this + " is busy: " + reply.error(), pause);
    }
    return reply;
  }

  /**
   * Returns the body of a successful answer, or throws a sentence that says what could not be done.
   */
  public JsonNode require(Answer reply, String action) throws IOException {
    if (!reply.isOk()) {
      throw new IOException(this + " would not " + action + ": " + reply.error());
    }
    if (!reply.body().isObject()) {
      throw new IOException(this + " does not answer in JSON; is it the right port?");
    }
    return reply.body();
  }

  private static JsonNode json(Response response) throws IOException {
    try {
      return response.getEntity() == null
          ? JSON.missingNode()
          : JSON.readTree(response.getEntity().getContent());
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      return JSON.missingNode();
    }
  }

  private synchronized Rest5Client connect() throws IOException {
    if (client == null) {
      Rest5ClientBuilder builder =
          Rest5Client.builder(
                  nodes.stream()
                      .map(node -> new HttpHost(node.uri().getScheme(), node.host(), node.port(-1)))
                      .toArray(HttpHost[]::new))
              .setDefaultHeaders(
                  authorization.stream()
                      .map(value -> new BasicHeader("Authorization", value, true))
                      .toArray(Header[]::new))
              .setSSLContext(trust.context())
              .setHttpClientConfigCallback(
                  http -> http.disableAutomaticRetries().disableRedirectHandling())
              .setRequestConfigCallback(request -> request.setResponseTimeout(ANSWER_TIMEOUT))
              .setConnectionConfigCallback(connection ->
                  connection
                      .setConnectTimeout(Timeout.of(ServerUrl.TIMEOUT))
                      .setSocketTimeout(ANSWER_TIMEOUT));
      String prefix = nodes.get(0).uri().getPath();
      client = (prefix.length() > 1 ? builder.setPathPrefix(prefix) : builder).build();
    }
    return client;
  }

  @Override
  public synchronized void close() throws IOException {
    Rest5Client open = client;
    client = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public String toString() {
    return product
        + " at "
        + nodes.stream().map(ServerUrl::toString).collect(Collectors.joining(", "));
  }
}
