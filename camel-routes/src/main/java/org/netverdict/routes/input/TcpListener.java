package org.netverdict.routes.input;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.netty.NettyConfiguration;
import org.apache.camel.component.netty.NettyEndpoint;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.merge.Feed;
import org.netverdict.routes.ConnectionLimit;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.ServerTls;

/** Takes syslog or bare lines over TCP or TLS. A busy service makes the senders wait. */
final class TcpListener implements Transport {
  private final ListenAddress address;
  private final AllowedSenders senders;
  private final Optional<ServerTls> tls;
  private final NewFeeds feeds = new NewFeeds();
  private @Nullable JournalledQueue queue;
  private Runnable stopRoute = () -> {};
  private volatile boolean listening = true;

  TcpListener(Section settings) {
    address = settings.get("tcp", ListenAddress::parse).orElse(ListenAddress.UNSET);
    senders = AllowedSenders.from(settings);
    tls = ServerTls.from(settings);
  }

  @Override
  public String describe() {
    return (tls.isPresent() ? "tls " : "tcp ") + address;
  }

  @Override
  public void open(InputContext context) throws IOException {
    queue = JournalledQueue.forSyslog(context);
    feeds.add(queue);
    String id = "receive-" + context.account().name();
    try {
      context.routes().add(new TcpRoute(id, context, queue));
    } catch (IllegalStateException e) {
      throw new IOException(UserError.rootReason(e), e);
    }
    stopRoute = () -> context.routes().stop(id);
  }

  @Override
  public List<Feed> newFeeds() {
    return feeds.take();
  }

  @Override
  public void checkpointed() {
    if (queue != null) {
      queue.checkpointed();
    }
  }

  @Override
  public void stopListening() {
    if (listening) {
      listening = false;
      stopRoute.run();
    }
  }

  @Override
  public void close() {
    stopListening();
    if (queue != null) {
      queue.close();
    }
  }

  private final class TcpRoute extends RouteBuilder {
    private final String id;
    private final InputContext input;
    private final JournalledQueue received;

    TcpRoute(String id, InputContext input, JournalledQueue received) {
      this.id = id;
      this.input = input;
      this.received = received;
    }

    @Override
    public void configure() {
      NettyEndpoint port = endpoint("netty:tcp://" + address, NettyEndpoint.class);
      NettyConfiguration netty = port.getConfiguration();
      netty.setSync(false);
      netty.setBacklog(ConnectionLimit.MOST_CONNECTIONS);
      // One thread reads all connections and runs the route, so a full queue stops the reading.
      netty.setWorkerCount(1);
      netty.setUsingExecutorService(false);
      netty.setServerInitializerFactory(
          new SyslogChannels(senders, tls, input.account(), () -> listening));

      from(port).routeId(id).process().body(MessageBatch.class, this::enqueue);
    }

    private void enqueue(MessageBatch batch) {
      while (!received.offer(batch, Duration.ofMillis(200))) {
        if (!listening) {
          input.account().drop(batch.count());
          return;
        }
      }
    }
  }
}
