package org.netverdict.routes.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.camel.builder.RouteBuilder;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.playbook.ActionStore;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.Routes;
import org.netverdict.routes.ServerTls;
import org.netverdict.routes.web.Reply;
import org.netverdict.routes.web.WebServer;

/** Serves a responder's blocks over HTTP, one address a line, as firewalls pull them. */
public final class BlockFeed {
  private final ListenAddress address;
  private final Optional<ServerTls> tls;
  private final List<Network> allowed;
  private final Optional<String> authorization;

  private BlockFeed(ListenAddress address, Section settings) {
    this.address = address;
    this.tls = ServerTls.from(settings);
    this.allowed = settings.list("allow", Network::parse);
    Optional<String> user = settings.text("username");
    Optional<String> password = settings.text("password");
    if (user.isPresent() != password.isPresent()) {
      settings.problem(
          user.isPresent() ? "username" : "password", "username and password go together");
    }
    this.authorization =
        user.map(name ->
            "Basic "
                + Base64.getEncoder()
                    .encodeToString((name + ":" + password.orElse("")).getBytes(UTF_8)));
    if (!address.isLoopback() && allowed.isEmpty() && user.isEmpty()) {
      settings.problem(
          "feed",
          address
              + " can be reached from other hosts; name the firewalls under \"allow\", or give a"
              + " username and password");
    }
  }

  /** Reads {@code feed} and the keys that go with it. */
  public static Optional<BlockFeed> from(Section settings) {
    return settings
        .get("feed", ListenAddress::parse)
        .map(address -> new BlockFeed(address, settings));
  }

  /** Starts to listen, or throws {@link UserError}. */
  WebServer serve(String responder, ActionStore actions, Routes routes) {
    WebServer server = new WebServer(routes, address, tls, _ -> {});
    server.screen(this::refusal);
    routes.add(
        new RouteBuilder() {
          @Override
          public void configure() {
            from(server.endpoint("/*?httpMethodRestrict=GET,HEAD"))
                .routeId("feed-" + responder)
                .setBody(_ ->
                    new Reply(
                        200,
                        "text/plain",
                        PlannedAction.lines(
                            actions.workOf(responder).stream()
                                .filter(planned -> planned.isInForce(Instant.now()))
                                .toList())));
          }
        });
    try {
      server.listen(Reply.line(404, "get the list from /"));
    } catch (IOException e) {
      throw UserError.cannot("serve the block list " + responder + " on " + address, e);
    }
    return server;
  }

  private Optional<Reply> refusal(HttpServerRequest request) {
    Address peer = WebServer.peer(request);
    if (!allowed.isEmpty() && allowed.stream().noneMatch(network -> network.contains(peer))) {
      return Optional.of(Reply.line(403, "this address is not listed under \"allow\""));
    }
    byte[] given = String.valueOf(request.getHeader("Authorization")).getBytes(UTF_8);
    if (authorization.isPresent()
        && !MessageDigest.isEqual(given, authorization.get().getBytes(UTF_8))) {
      request.response().putHeader("WWW-Authenticate", "Basic realm=\"netverdict\"");
      return Optional.of(Reply.line(401, "a username and password are needed"));
    }
    return Optional.empty();
  }
}
