package org.netverdict.routes.web;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.platform.http.PlatformHttpComponent;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpConsumer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.Routes;
import org.netverdict.routes.ServerTls;

/**
 * One HTTP port, as an instance of Camel's platform-http component. A route from one of its
 * {@linkplain #endpoint endpoints} gets the request's body as bytes, on a worker thread that may
 * block, and ends with a {@link Reply}. Ports share no threads, so a busy one delays no other.
 */
public final class WebServer implements Closeable {
  public static final int LONGEST_BODY = 16 << 20;
  public static final Reply BUSY = Reply.line(503, "busy; send this again later");
  public static final Reply TOO_LARGE =
      Reply.line(413, "a request may hold 16 MiB; send smaller batches");

  private static final String REQUEST = "netverdict.request";
  private static final String REPLY_LOST = "netverdict.replyLost";
  private static final int WORKERS = 16;
  private static final int IDLE_SECONDS = 120;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);
  private static final Duration LAST_REPLIES = Duration.ofSeconds(1);
  private static final AtomicInteger INSTANCES = new AtomicInteger();

  private final String component = "platform-http-" + INSTANCES.incrementAndGet();
  private final Vertx vertx =
      Vertx.vertx(
          new VertxOptions()
              .setEventLoopPoolSize(1)
              .setWorkerPoolSize(WORKERS)
              .setUseDaemonThread(true)
              .setFileSystemOptions(
                  new FileSystemOptions()
                      .setFileCachingEnabled(false)
                      .setClassPathResolvingEnabled(false)));
  private final Router router = Router.router(vertx);
  private final AtomicInteger unanswered = new AtomicInteger();
  private final Consumer<String> drops;
  private final RequestBodies bodies;
  private final HttpServerOptions options;
  private final HttpServer server;

  /**
   * Makes a server that does not listen yet.
   *
   * @param drops is told why, each time that a request or connection is dropped
   */
  public WebServer(
      Routes routes, ListenAddress address, Optional<ServerTls> tls, Consumer<String> drops) {
    this.drops = drops;
    bodies = new RequestBodies(drops);
    options =
        new HttpServerOptions()
            .setHost(address.socket().getAddress().getHostAddress())
            .setPort(address.socket().getPort())
            .setHttp2ClearTextEnabled(false)
            .setIdleTimeout(IDLE_SECONDS);
    tls.ifPresent(this::secure);
    server =
        vertx.createHttpServer(options).connectionHandler(bodies::connected).requestHandler(router);
    routes
        .camel()
        .getRegistry()
        .bind(
            component + "-router",
            new VertxPlatformHttpRouter(null, vertx, router, component) {
              @Override
              public Handler<RoutingContext> bodyHandler() {
                return bodies;
              }
            });
    PlatformHttpComponent http = new PlatformHttpComponent();
    http.setEngine((endpoint, route) ->
        new VertxPlatformHttpConsumer(
            endpoint, exchange -> run(route, exchange), List.of(), component + "-router") {
          @Override
          protected Future<Void> processHttpRequest(Exchange exchange, RoutingContext routing) {
            AtomicBoolean lost = new AtomicBoolean();
            exchange.setProperty(REQUEST, routing.request());
            exchange.setProperty(REPLY_LOST, lost);
            unanswered.incrementAndGet();
            routing.addEndHandler(end -> {
              lost.set(end.failed());
              unanswered.decrementAndGet();
            });
            return super.processHttpRequest(exchange, routing);
          }
        });
    routes.camel().addComponent(component, http);
  }

  /** Returns the URI of a path on this port, which may end in {@code *} and have options. */
  public String endpoint(String path) {
    return component + ":" + path;
  }

  /**
   * Has each request looked at before its body is read, by a check that must not block. It answers
   * the request itself by returning a reply. To be called before routes are added.
   */
  public void screen(Function<HttpServerRequest, Optional<Reply>> check) {
    router
        .route()
        .handler(routing ->
            check
                .apply(routing.request())
                .ifPresentOrElse(reply -> reply.send(routing.response()), routing::next));
  }

  /** Returns the routes of an application's paths, which the caller adds. */
  public RoutesBuilder routesOf(WebApplication application) {
    for (String path : application.paths()) {
      router
          .route(path)
          .handler(routing ->
              application
                  .screen(WebRequest.of(routing.request()))
                  .ifPresentOrElse(reply -> reply.send(routing.response()), routing::next));
    }
    return new RouteBuilder() {
      @Override
      public void configure() {
        for (String path : application.paths()) {
          from(WebServer.this.endpoint(path))
              .routeId("web " + path)
              .setBody(exchange ->
                  application.answer(WebRequest.of(request(exchange)), WebServer.body(exchange)));
        }
      }
    };
  }

  /** Opens the port, once its routes have been added. */
  public void listen(Reply notFound) throws IOException {
    router.errorHandler(404, routing -> notFound.send(routing.response()));
    try {
      server
          .listen()
          .toCompletionStage()
          .toCompletableFuture()
          .orTimeout(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)
          .join();
    } catch (CompletionException e) {
      close();
      throw new IOException(UserError.rootReason(e), e);
    }
  }

  public static HttpServerRequest request(Exchange exchange) {
    return requireNonNull(exchange.getProperty(REQUEST, HttpServerRequest.class));
  }

  public static byte[] body(Exchange exchange) {
    return requireNonNull(exchange.getMessage().getBody(byte[].class));
  }

  public static Address peer(HttpServerRequest request) {
    return Address.of(InetAddress.ofLiteral(request.remoteAddress().hostAddress()));
  }

  /** Returns what tells, on any thread, whether the peer has gone before it was answered. */
  public static BooleanSupplier replyLost(Exchange exchange) {
    return requireNonNull(exchange.getProperty(REPLY_LOST, AtomicBoolean.class))::get;
  }

  /** Lets replies that are under way go out, then stops. */
  @Override
  public void close() {
    long deadline = System.nanoTime() + LAST_REPLIES.toNanos();
    while (unanswered.get() > 0 && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    vertx.close().onComplete(_ -> closed.complete(true));
    closed.completeOnTimeout(false, LAST_REPLIES.toSeconds(), TimeUnit.SECONDS).join();
  }

  private void run(Processor route, Exchange exchange) throws Exception {
    Buffer body = exchange.getMessage().getMandatoryBody(Buffer.class);
    try {
      exchange.getMessage().setBody(body.getBytes());
      route.process(exchange);
      Exception failure = exchange.getException();
      if (failure != null) {
        drops.accept("could not answer a request: " + UserError.rootReason(failure));
      } else if (exchange.getMessage().getBody() instanceof Reply reply) {
        reply.setOn(exchange);
      }
    } finally {
      bodies.release(body.length());
    }
  }

  private void secure(ServerTls tls) {
    options.setSsl(true).setKeyCertOptions(KeyCertOptions.wrap(tls.keys()));
    tls.clientAuthorities()
        .ifPresent(trust ->
            options.setTrustOptions(TrustOptions.wrap(trust)).setClientAuth(ClientAuth.REQUIRED));
  }
}
