package org.netverdict.routes.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.format.Rejection;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.Threads;

/** Takes syslog or bare lines over TCP or TLS. A busy service makes the senders wait. */
final class TcpListener implements Transport {
  private static final int MOST_CONNECTIONS = 256;
  private static final Duration LONGEST_HANDSHAKE = Duration.ofSeconds(30);

  private final ListenAddress address;
  private final AllowedSenders senders;
  private final Optional<ServerTls> tls;
  private final Set<Closeable> sockets = ConcurrentHashMap.newKeySet();
  private @Nullable ReceiveQueue queue;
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
    ServerSocket server =
        tls.isPresent()
            ? tls.get().context().getServerSocketFactory().createServerSocket()
            : new ServerSocket();
    sockets.add(server);
    tls.ifPresent(secure -> ((SSLServerSocket) server).setSSLParameters(secure.parameters()));
    server.setReuseAddress(true);
    server.bind(address.socket(), MOST_CONNECTIONS);
    ReceiveQueue received = new ReceiveQueue(context, Feed.Origin.PUSHED);
    queue = received;
    Threads.start(describe(), () -> accept(server, received, context.account()));
  }

  @Override
  public List<Feed> newFeeds() {
    return queue == null ? List.of() : queue.asNewFeeds();
  }

  @Override
  public void stopListening() {
    listening = false;
    sockets.forEach(this::hangUp);
  }

  @Override
  public void close() {
    stopListening();
  }

  private void accept(ServerSocket server, ReceiveQueue received, InputAccount account) {
    while (listening) {
      try {
        Socket socket = server.accept();
        Address peer = Address.of(socket.getInetAddress());
        if (sockets.size() > MOST_CONNECTIONS) {
          account.drop(1);
          account.note("turned a sender away: " + MOST_CONNECTIONS + " are connected already");
          hangUp(socket);
        } else if (senders.admit(peer, account)) {
          sockets.add(socket);
          Threads.start(describe() + " from " + peer, () -> serve(socket, peer, received, account));
        } else {
          hangUp(socket);
        }
      } catch (IOException e) {
        if (listening) {
          account.note("cannot accept a connection: " + UserError.reason(e));
          LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }
      }
    }
  }

  private void serve(Socket socket, Address peer, ReceiveQueue received, InputAccount account) {
    try {
      socket.setKeepAlive(true);
      if (socket instanceof SSLSocket secure) {
        secure.setSoTimeout((int) LONGEST_HANDSHAKE.toMillis());
        secure.startHandshake();
        secure.setSoTimeout(0);
      }
      read(socket.getInputStream(), peer, received, account);
    } catch (IOException e) {
      if (listening && e instanceof SSLException) {
        account.drop(1);
        account.note("TLS with " + peer + " failed: " + UserError.reason(e));
      }
    } finally {
      hangUp(socket);
    }
  }

  private void read(InputStream in, Address peer, ReceiveQueue received, InputAccount account)
      throws IOException {
    SyslogFrames frames =
        new SyslogFrames(
            problem -> account.reject(new Rejection("message from " + peer, problem, new byte[0])));
    MessageBuffer buffer = new MessageBuffer(ByteBuffer.allocate(SyslogFrames.LONGEST), 0);
    for (boolean more = true; more; ) {
      more = frames.fill(in);
      while (frames.next(buffer.bytes(), !more)) {
        buffer.keepMessage(peer);
        if (buffer.isFull()) {
          post(buffer, received);
        }
      }
      post(buffer, received);
    }
  }

  private void post(MessageBuffer buffer, ReceiveQueue received) {
    boolean posted = buffer.count() == 0;
    ReceiveQueue.Received item = buffer.take();
    while (!posted) {
      posted = received.offer(item, Duration.ofSeconds(1)) || !listening;
    }
  }

  private void hangUp(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // The peer is gone, which is all that closing was to achieve.
    }
    sockets.remove(socket);
  }
}
