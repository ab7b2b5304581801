package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.config.Section;
import org.netverdict.core.merge.Feed;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.ServerTls;
import org.netverdict.routes.web.Reply;
import org.netverdict.routes.web.WebServer;

/** Takes POSTs, and answers each only when its events are durable. */
final class HttpListener implements Transport {
  private final ListenAddress address;
  private final AllowedSenders senders;
  private final Optional<ServerTls> tls;
  private final Optional<String> token;
  private final NewFeeds feeds = new NewFeeds();
  private @Nullable HttpIntakeRoute route;
  private @Nullable WebServer server;

  HttpListener(Section settings) {
    address = settings.get("http", ListenAddress::parse).orElse(ListenAddress.UNSET);
    senders = AllowedSenders.from(settings);
    tls = ServerTls.from(settings);
    token = settings.text("token");
    if (token.isEmpty() && !address.isLoopback()) {
      settings.problem(
          "http", address + " can be reached from other hosts; add token: \"${INTAKE_TOKEN}\"");
    }
  }

  @Override
  public String describe() {
    return (tls.isPresent() ? "https " : "http ") + address;
  }

  @Override
  public void open(InputContext context) throws IOException {
    ReceiveQueue queue = new ReceiveQueue(context, Feed.Origin.PUSHED);
    feeds.add(queue);
    WebServer web = new WebServer(context.routes(), address, tls, context.account()::drop);
    web.screen(request -> refusal(request, context.account()));
    route = new HttpIntakeRoute(web.endpoint("/*"), context, queue);
    context.routes().add(route);
    web.listen(Reply.line(404, "send events to /"));
    server = web;
  }

  @Override
  public List<Feed> newFeeds() {
    return feeds.take();
  }

  @Override
  public boolean awaitsCheckpoint() {
    return route != null && route.awaitsCheckpoint();
  }

  @Override
  public void checkpointed() {
    if (route != null) {
      route.checkpointed();
    }
  }

  @Override
  public void stopListening() {
    if (route != null) {
      route.stopListening();
    }
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
  }

  private Optional<Reply> refusal(HttpServerRequest request, InputAccount account) {
    Address peer = WebServer.peer(request);
    // Only a browser sends an origin, and no web page has any business posting events.
    if (!senders.admit(peer, account) || request.headers().contains("Origin")) {
      return Optional.of(Reply.line(403, "this sender is not allowed"));
    }
    String authorization = Objects.requireNonNullElse(request.getHeader("Authorization"), "");
    if (token.isPresent() && !shows(token.get(), authorization)) {
      account.drop("turned away " + peer + ", whose token is missing or wrong");
      return Optional.of(Reply.line(401, "send the header \"Authorization: Bearer TOKEN\""));
    }
    return List.of("POST", "PUT").contains(request.method().name())
        ? Optional.empty()
        : Optional.of(Reply.line(405, "send events with POST"));
  }

  /** Tells whether the header holds the token, as a bearer's or as any user's password. */
  private static boolean shows(String token, String authorization) {
    String[] parts = authorization.split(" +", 2);
    String shown = parts.length == 2 ? parts[1] : "";
    if (parts[0].equalsIgnoreCase("Basic")) {
      try {
        String pair = new String(Base64.getDecoder().decode(shown), UTF_8);
        shown = pair.substring(pair.indexOf(':') + 1);
      } catch (IllegalArgumentException e) {
        return false;
      }
    }
    return MessageDigest.isEqual(shown.getBytes(UTF_8), token.getBytes(UTF_8));
  }
}
