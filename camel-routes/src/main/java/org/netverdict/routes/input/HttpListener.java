package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.config.Section;
import org.netverdict.core.event.Event;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.WebServer;

/** Takes POSTs, and answers each only when its events are durable. */
final class HttpListener implements Transport {
  private static final int LONGEST_BODY = 16 << 20;
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private record Reply(int status, String text) {}

  private static final Reply BUSY = new Reply(503, "busy; send this again later");

  private final ListenAddress address;
  private final AllowedSenders senders;
  private final Optional<ServerTls> tls;
  private final Optional<String> token;
  private final List<Runnable> acknowledgements = new ArrayList<>();
  private @Nullable ReceiveQueue queue;
  private @Nullable WebServer server;
  private volatile boolean listening = true;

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
    ReceiveQueue received = new ReceiveQueue(context, Feed.Origin.PUSHED);
    queue = received;
    server =
        new WebServer(
            address,
            tls.map(HttpListener::configurator).orElse(null),
            exchange -> {
              Reply reply = answer(exchange, received, context);
              WebServer.reply(exchange, reply.status(), "text/plain", reply.text() + "\n");
            });
  }

  @Override
  public List<Feed> newFeeds() {
    return queue == null ? List.of() : queue.asNewFeeds();
  }

  @Override
  public boolean awaitsCheckpoint() {
    return !acknowledgements.isEmpty();
  }

  @Override
  public void checkpointed() {
    acknowledgements.forEach(Runnable::run);
    acknowledgements.clear();
  }

  @Override
  public void stopListening() {
    listening = false;
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
  }

  private Reply answer(HttpExchange exchange, ReceiveQueue received, InputContext context)
      throws IOException {
    Address peer = Address.of(exchange.getRemoteAddress().getAddress());
    // Only a browser sends an origin, and no web page has any business posting events.
    if (!senders.admit(peer, context.account()) || !header(exchange, "Origin").isEmpty()) {
      return new Reply(403, "this sender is not allowed");
    }
    if (token.isPresent() && !shows(token.get(), header(exchange, "Authorization"))) {
      context.account().drop(1);
      context.account().note("turned away " + peer + ", whose token is missing or wrong");
      return new Reply(401, "send the header \"Authorization: Bearer TOKEN\"");
    }
    if (!List.of("POST", "PUT").contains(exchange.getRequestMethod())) {
      return new Reply(405, "send events with POST");
    }
    byte[] body;
    try {
      InputStream in = exchange.getRequestBody();
      boolean packed = header(exchange, "Content-Encoding").equalsIgnoreCase("gzip");
      body = (packed ? new GZIPInputStream(in) : in).readNBytes(LONGEST_BODY + 1);
    } catch (ZipException | EOFException e) {
      return new Reply(400, "the gzip data is damaged");
    }
    if (body.length > LONGEST_BODY) {
      context.account().drop(1);
      return new Reply(413, "a request may hold 16 MiB; send smaller batches");
    }
    Post post = new Post(body, peer, context.account());
    if (!listening || !received.offer(post, PATIENCE)) {
      return BUSY;
    }
    context.wake().run();
    Reply reply =
        post.reply
            .copy()
            .completeOnTimeout(BUSY, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    // Once it has been read, "busy" would have its events sent, and judged, twice.
    return reply.equals(BUSY) && !received.withdraw(post) ? post.reply.join() : reply;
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

  private static String header(HttpExchange exchange, String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }

  private static HttpsConfigurator configurator(ServerTls tls) {
    return new HttpsConfigurator(tls.context()) {
      @Override
      public void configure(HttpsParameters parameters) {
        parameters.setSSLParameters(tls.parameters());
      }
    };
  }

  private final class Post implements ReceiveQueue.Received {
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    private final byte[] body;
    private final Address sender;
    private final InputAccount account;

    Post(byte[] body, Address sender, InputAccount account) {
      this.body = body;
      this.sender = sender;
      this.account = account;
    }

    @Override
    public int size() {
      return body.length;
    }

    @Override
    public void decode(MessageDecoder decoder, List<Event> into) {
      int first = into.size();
      long rejectedBefore = account.rejected();
      decoder.decodeBody(body, sender, Instant.now(), into);
      long accepted = into.subList(first, into.size()).stream().mapToLong(Event::size).sum();
      long rejected = account.rejected() - rejectedBefore;
      Reply outcome =
          new Reply(
              accepted == 0 && rejected > 0 ? 400 : 200,
              "accepted " + accepted + ", rejected " + rejected);
      acknowledgements.add(() -> reply.complete(outcome));
    }
  }
}
