package org.netverdict.connectors.notify;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.connectors.net.Credentials;
import org.netverdict.connectors.net.RetryAfter;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.connectors.net.Trust;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.output.Deadline;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/** Posts each verdict to a URL, as its ECS document or as a Slack message. */
public final class WebhookOutput implements Output {
  /**
   * The statuses that blame the one message. Any other failure may be mended, so it is tried again.
   */
  private static final Set<Integer> REFUSALS = Set.of(400, 413, 415, 422);

  private enum Shape {
    GENERIC,
    SLACK
  }

  /** Picks this with the key {@code webhook}. */
  public static final class Type implements OutputType {
    @Override
    public String key() {
      return "webhook";
    }

    @Override
    public Output configure(Section settings) {
      return new WebhookOutput(settings);
    }

    @Override
    public boolean notifies() {
      return true;
    }
  }

  private final ServerUrl url;
  private final Shape shape;
  private final Trust trust;
  private final HttpRequest.Builder request =
      HttpRequest.newBuilder().header("Content-Type", "application/json");
  private @Nullable HttpClient client;

  private WebhookOutput(Section settings) {
    url = settings.required("webhook", ServerUrl.parser("https", "http")).orElse(ServerUrl.INVALID);
    shape =
        settings
            .get("shape", Values.oneOf(Shape.class))
            .orElse(url.host().equals("hooks.slack.com") ? Shape.SLACK : Shape.GENERIC);
    trust = Trust.from(settings);
    Credentials.from(settings, url).ifPresent(value -> request.setHeader("Authorization", value));
    Section headers = settings.section("headers");
    headers
        .keys()
        .forEach(name ->
            headers.get(name, value -> request.setHeader(name, Credentials.headerValue(value))));
  }

  /** Only connects, since any request might notify someone. */
  @Override
  public void check() throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(
          new InetSocketAddress(
              url.host(), url.port(url.uri().getScheme().equals("https") ? 443 : 80)),
          (int) ServerUrl.TIMEOUT.toMillis());
    } catch (IOException e) {
      throw ServerUrl.unreachable(toString(), e);
    }
  }

  @Override
  public String checked() {
    return url + " accepts connections; no request was made";
  }

  @Override
  public boolean isReadByPeople() {
    return shape == Shape.SLACK;
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    List<Refusal> refusals = new ArrayList<>();
    for (Verdict verdict : verdicts) {
      HttpResponse.ResponseInfo answer = post(verdict);
      int status = answer.statusCode();
      if (REFUSALS.contains(status)) {
        refusals.add(new Refusal(verdict, this + " answered " + status));
      } else if (status / 100 != 2) {
        throw RetryAfter.failure(
            this + " answered " + status,
            answer.headers().firstValue(RetryAfter.HEADER).orElse(""));
      }
    }
    return refusals;
  }

  private HttpResponse.ResponseInfo post(Verdict verdict) throws IOException {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(ServerUrl.TIMEOUT)
              .sslContext(trust.context())
              .build();
    }
    byte[] body = (shape == Shape.SLACK ? slack(verdict) : VerdictDocument.of(verdict)).toBytes();
    HttpRequest post =
        request
            .copy()
            .uri(url.uri())
            .header("Idempotency-Key", verdict.id())
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
    HttpClient connected = client;
    CompletableFuture<HttpResponse.ResponseInfo> answer = new CompletableFuture<>();
    try {
      Deadline.within(
          ServerUrl.TIMEOUT,
          () ->
              connected.send(
                  post,
                  head -> {
                    answer.complete(head);
                    return HttpResponse.BodySubscribers.discarding();
                  }));
    } catch (IOException e) {
      close();
      // The status is the answer, even if the body after it never ends.
      if (!answer.isDone()) {
        throw ServerUrl.unreachable(toString(), e);
      }
    }
    return answer.join();
  }

  /**
   * Escapes what Slack would take for a mention or a link, and turns its markup and previews off.
   */
  private static Document slack(Verdict verdict) {
    Notice notice = Notice.of(verdict);
    Document message = new Document();
    message.put(
        "text",
        (notice.title() + "\n" + notice.body())
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;"));
    message.put("mrkdwn", false);
    message.put("unfurl_links", false);
    message.put("unfurl_media", false);
    return message;
  }

  @Override
  public void close() {
    if (client != null) {
      client.shutdownNow();
      client = null;
    }
  }

  @Override
  public String toString() {
    return "the webhook at " + url;
  }
}
