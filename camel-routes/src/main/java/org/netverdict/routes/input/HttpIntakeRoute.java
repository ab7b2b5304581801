package org.netverdict.routes.input;

import io.vertx.core.http.HttpServerRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPInputStream;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.netverdict.core.Address;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.event.Event;
import org.netverdict.routes.web.Reply;
import org.netverdict.routes.web.WebServer;

/** The way of a POST: unpack it, queue it, and answer once a checkpoint holds its events. */
final class HttpIntakeRoute extends RouteBuilder {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final String uri;
  private final InputContext input;
  private final ReceiveQueue queue;
  private final PostReceipts receipts;
  private final List<Runnable> acknowledgements = new ArrayList<>();
  private volatile boolean listening = true;

  HttpIntakeRoute(String uri, InputContext input, ReceiveQueue queue) {
    this.uri = uri;
    this.input = input;
    this.queue = queue;
    this.receipts = new PostReceipts(input.state());
  }

  @Override
  public void configure() {
    from(uri)
        .routeId("receive-" + input.account().name())
        .filter(header("Content-Encoding").isEqualToIgnoreCase("gzip"))
        .setBody(this::unpacked)
        .end()
        .filter(body().isInstanceOf(byte[].class))
        .setBody(this::replyWhenDurable);
  }

  /** For the engine's thread, like {@link #checkpointed}. */
  boolean awaitsCheckpoint() {
    return !acknowledgements.isEmpty();
  }

  void checkpointed() {
    acknowledgements.forEach(Runnable::run);
    acknowledgements.clear();
  }

  void stopListening() {
    listening = false;
  }

  /** Returns the unpacked bytes, or the reply that refuses them. */
  private Object unpacked(Exchange exchange) {
    byte[] packed = WebServer.body(exchange);
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      byte[] body = in.readNBytes(WebServer.LONGEST_BODY + 1);
      if (body.length <= WebServer.LONGEST_BODY) {
        return body;
      }
      input.account().drop("turned away a request of over 16 MiB");
      return WebServer.TOO_LARGE;
    } catch (IOException _) {
      input.account().drop("turned away a request whose gzip data is damaged");
      return Reply.line(400, "the gzip data is damaged");
    }
  }

  private Reply replyWhenDurable(Exchange exchange) {
    HttpServerRequest request = WebServer.request(exchange);
    Post post =
        new Post(WebServer.body(exchange), WebServer.peer(request), WebServer.replyLost(exchange));
    if (!listening || !queue.offer(post, PATIENCE)) {
      return WebServer.BUSY;
    }
    input.wake().run();
    Reply reply =
        post.reply
            .copy()
            .completeOnTimeout(WebServer.BUSY, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    // "Busy" says that nothing was taken.
    return reply.equals(WebServer.BUSY) && !queue.withdraw(post) ? post.reply.join() : reply;
  }

  private final class Post implements ReceiveQueue.Received {
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    private final byte[] body;
    private final Address sender;
    private final String digest;
    private final BooleanSupplier replyLost;

    Post(byte[] body, Address sender, BooleanSupplier replyLost) {
      this.body = body;
      this.sender = sender;
      this.digest = Fingerprint.of(sender, Fingerprint.ofBytes(body));
      this.replyLost = replyLost;
    }

    @Override
    public int size() {
      return body.length;
    }

    @Override
    public void decode(MessageDecoder decoder, List<Event> into) {
      // A request of which nothing could be read may fare better under mended settings.
      Optional<PostReceipts.Receipt> before =
          receipts.repeated(digest).filter(receipt -> receipt.accepted() > 0);
      if (before.isPresent()) {
        input.account().note(sender + " sent a batch again, which is not judged twice");
        acknowledge(before.get().accepted(), before.get().rejected());
        return;
      }
      int first = into.size();
      long rejectedBefore = input.account().rejected();
      decoder.decodeBody(body, sender, Instant.now(), into);
      acknowledge(
          into.subList(first, into.size()).stream().mapToLong(Event::size).sum(),
          input.account().rejected() - rejectedBefore);
    }

    private void acknowledge(long accepted, long rejected) {
      receipts.add(digest, accepted, rejected, replyLost);
      Reply outcome =
          Reply.line(
              accepted == 0 && rejected > 0 ? 400 : 200,
              "accepted " + accepted + ", rejected " + rejected);
      acknowledgements.add(() -> reply.complete(outcome));
    }
  }
}
