package org.netverdict.connectors.responder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.net.Credentials;
import org.netverdict.connectors.net.RetryAfter;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.connectors.net.Trust;
import org.netverdict.core.Severity;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.incident.Action;
import org.netverdict.core.output.Deadline;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.rule.Phase;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Tells a ticket system, a chat or a firewall's API of actions, in requests that the site words.
 */
public final class HttpResponder implements Responder.Receiver {
  /** The statuses that blame the one request. Any other failure may be mended. */
  private static final Set<Integer> REFUSALS = Set.of(400, 413, 415, 422);

  private static final Set<Integer> GONE = Set.of(404, 410);
  private static final int MOST_READ = 1 << 20;
  private static final int LONGEST_REFERENCE = 200;
  private static final Duration LONGEST_EXCHANGE = Duration.ofSeconds(30);

  private record Answer(int status, String retryAfter, String body) {}

  private final RequestTemplate begin;
  private final Optional<RequestTemplate> find;
  private final Optional<RequestTemplate> update;
  private final Optional<RequestTemplate> end;
  private final Optional<JsonPointer> reference;
  private final Optional<JsonPointer> foundReference;
  private final Map<String, String> severities = new HashMap<>();
  private final Trust trust;
  private final HttpRequest.Builder common = HttpRequest.newBuilder();
  private @Nullable HttpClient client;

  public HttpResponder(Section settings) {
    RequestTemplate.BodyFormat format =
        settings
            .get("format", Values.oneOf(RequestTemplate.BodyFormat.class))
            .orElse(RequestTemplate.BodyFormat.JSON);
    begin = RequestTemplate.read(settings, "http", "", format);
    if (!settings.has("body") && !settings.keys().contains("method")) {
      settings.problem("body", "a template is needed, such as '{\"text\": \"{{text}}\"}'");
    }
    find = further(settings, "find");
    update = further(settings, "update");
    end = further(settings, "end");
    reference = settings.get("reference", JsonPointer::compile);
    foundReference =
        find.flatMap(_ -> settings.section("find").required("reference", JsonPointer::compile));
    for (Severity severity : Severity.values()) {
      settings
          .section("severities")
          .text(severity.toString())
          .ifPresent(word -> severities.put(severity.toString(), word));
    }
    trust = Trust.from(settings);
    Credentials.from(settings, begin.server())
        .ifPresent(value -> common.setHeader("Authorization", value));
    Section headers = settings.section("headers");
    headers
        .keys()
        .forEach(name ->
            headers.get(name, value -> common.setHeader(name, Credentials.headerValue(value))));
  }

  /** Only connects, since any request might notify someone. */
  @Override
  public String check() throws IOException {
    ServerUrl server = begin.server();
    try (Socket socket = new Socket()) {
      socket.connect(
          new InetSocketAddress(server.host(), portOf(server)), (int) ServerUrl.TIMEOUT.toMillis());
      return server + " accepts connections; no request was made";
    } catch (IOException e) {
      throw ServerUrl.unreachable(server.toString(), e);
    }
  }

  @Override
  public String send(Phase phase, PlannedAction planned, Map<String, String> given)
      throws IOException {
    Map<String, String> values = new HashMap<>(given);
    values.computeIfPresent("severity", (_, word) -> severities.getOrDefault(word, word));
    String key =
        planned.id()
            + "-"
            + (phase == Phase.UPDATE
                ? Integer.toString(planned.version())
                : phase.name().toLowerCase(Locale.ROOT));
    if (planned.action().reference().isEmpty() && find.isPresent()) {
      Answer answer = exchange(find.get(), values, key + "-find");
      String found =
          GONE.contains(answer.status()) ? "" : at(require(answer), foundReference, true);
      if (phase == Phase.BEGIN && !found.isEmpty()) {
        return found;
      }
      values.put("reference", found);
    }
    Optional<RequestTemplate> request =
        switch (phase) {
          case BEGIN -> Optional.of(begin);
          case UPDATE ->
              update.or(() ->
                  Optional.of(begin).filter(_ -> planned.action().kind() == Action.Kind.NOTIFY));
          case END -> end;
        };
    if (request.isEmpty()) {
      return "";
    }
    // Without its reference, an address such as /blocks/{{reference}} would stand for them all.
    if (values.getOrDefault("reference", "").isEmpty()
        && request.get().url().matches(".*\\{\\{\\s*reference\\s*}}.*")) {
      throw new Refusal(
          "the receiver has given no reference, which the address of this request needs");
    }
    Answer answer = exchange(request.get(), values, key);
    if (phase != Phase.BEGIN && GONE.contains(answer.status())) {
      return "";
    }
    String body = require(answer);
    return phase == Phase.BEGIN ? at(body, reference, false) : "";
  }

  @Override
  public void close() {
    if (client != null) {
      client.shutdownNow();
      client = null;
    }
  }

  /** The login and headers go with every request, so all must be for one server. */
  private Optional<RequestTemplate> further(Section settings, String key) {
    if (!settings.has(key)) {
      return Optional.empty();
    }
    Section own = settings.section(key);
    if (own.node("url").isEmpty() && own.node("body").isEmpty()) {
      settings.problem(key, "give a url, a body or both");
    }
    RequestTemplate request = RequestTemplate.read(own, "url", begin.url(), begin.format());
    if (!request.server().toString().equals(begin.server().toString())) {
      own.problem("url", "this must be on the same server as \"http\"");
    }
    return Optional.of(request);
  }

  private String require(Answer answer) throws IOException {
    String failure = begin.server() + " answered " + answer.status();
    if (REFUSALS.contains(answer.status())) {
      throw new Refusal(failure);
    }
    if (answer.status() / 100 != 2) {
      throw RetryAfter.failure(failure, answer.retryAfter());
    }
    return answer.body();
  }

  /** An answer that cannot be read must not pass for "there is no such ticket". */
  private String at(String body, Optional<JsonPointer> pointer, boolean needed) throws IOException {
    try {
      JsonNode value =
          pointer.isEmpty()
              ? JsonMapper.shared().missingNode()
              : JsonMapper.shared().readTree(body).at(pointer.get());
      String text =
          value.isValueNode() && !value.isNull() ? Words.printable(value.asString("")) : "";
      return text.length() > LONGEST_REFERENCE ? "" : text;
    } catch (JacksonException e) {
      if (needed) {
        throw new IOException(begin.server() + " does not answer \"find\" in JSON", e);
      }
      return "";
    }
  }

  private Answer exchange(RequestTemplate template, Map<String, String> values, String key)
      throws IOException {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(ServerUrl.TIMEOUT)
              .sslContext(trust.context())
              .build();
    }
    HttpClient connected = client;
    HttpRequest request = template.build(common.copy().setHeader("Idempotency-Key", key), values);
    try {
      return Deadline.within(
          LONGEST_EXCHANGE,
          () -> {
            HttpResponse<InputStream> response =
                connected.send(request, HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
              return new Answer(
                  response.statusCode(),
                  response.headers().firstValue(RetryAfter.HEADER).orElse(""),
                  new String(body.readNBytes(MOST_READ), UTF_8));
            }
          });
    } catch (IOException e) {
      close();
      throw ServerUrl.unreachable(begin.server().toString(), e);
    }
  }

  private static int portOf(ServerUrl server) {
    return server.port(server.uri().getScheme().equals("https") ? 443 : 80);
  }
}
