package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLException;
import org.apache.camel.component.netty.NettyConsumer;
import org.apache.camel.component.netty.ServerInitializerFactory;
import org.apache.camel.component.netty.handlers.ServerChannelHandler;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.format.Rejection;
import org.netverdict.routes.ConnectionLimit;
import org.netverdict.routes.ServerTls;

/** Sets up each connection of a TCP input for Camel's Netty endpoint. For its one I/O thread. */
final class SyslogChannels extends ServerInitializerFactory {
  private static final long MOST_UNFINISHED_BYTES = 64 << 20;
  private static final Duration LONGEST_HANDSHAKE = Duration.ofSeconds(30);

  private final AllowedSenders senders;
  private final Optional<ServerTls> tls;
  private final InputAccount account;
  private final BooleanSupplier listening;
  private final ConnectionLimit limit;
  private final MessageBuffer messages =
      new MessageBuffer(
          ByteBuffer.allocate(2 * SyslogFrameDecoder.LONGEST), SyslogFrameDecoder.LONGEST);
  private @Nullable NettyConsumer consumer;

  SyslogChannels(
      AllowedSenders senders,
      Optional<ServerTls> tls,
      InputAccount account,
      BooleanSupplier listening) {
    this.senders = senders;
    this.tls = tls;
    this.account = account;
    this.listening = listening;
    this.limit =
        new ConnectionLimit(ConnectionLimit.MOST_CONNECTIONS, MOST_UNFINISHED_BYTES, account::drop);
  }

  @Override
  public ServerInitializerFactory createPipelineFactory(NettyConsumer given) {
    consumer = given;
    return this;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A peer that cannot be closed is gone already.
  protected void initChannel(Channel channel) {
    Address peer = Address.of(((InetSocketAddress) channel.remoteAddress()).getAddress());
    if (!senders.admit(peer, account)) {
      channel.close();
      return;
    }
    ConnectionLimit.OpenConnection connection =
        limit.admit(() -> channel.pipeline().fireExceptionCaught(new IOException("no room")));
    channel.closeFuture().addListener(_ -> connection.closed());
    SyslogFrameDecoder frames =
        new SyslogFrameDecoder(
            peer,
            messages,
            connection,
            problem -> account.reject(new Rejection("message from " + peer, problem, new byte[0])));
    if (tls.isPresent()) {
      SslHandler secure = new SslHandler(tls.get().engine());
      secure.setHandshakeTimeoutMillis(LONGEST_HANDSHAKE.toMillis());
      secure
          .handshakeFuture()
          .addListener(handshake -> {
            if (handshake.cause() instanceof SSLException failure && listening.getAsBoolean()) {
              // Netty's own message quotes all that the peer sent.
              String reason =
                  failure instanceof NotSslRecordException
                      ? "it does not speak TLS"
                      : UserError.reason(failure);
              account.drop("TLS with " + peer + " failed: " + reason);
            }
          });
      channel.pipeline().addLast(secure);
    }
    channel
        .pipeline()
        .addLast(new Breaks(frames), frames, new ServerChannelHandler(requireNonNull(consumer)));
  }

  /** Tells a connection that was broken off from one that its sender ended. */
  private final class Breaks extends ChannelInboundHandlerAdapter {
    private final SyslogFrameDecoder frames;

    Breaks(SyslogFrameDecoder frames) {
      this.frames = frames;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      frames.cutOff();
      context.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (!listening.getAsBoolean()) {
        frames.cutOff();
      }
      context.fireChannelInactive();
    }
  }
}
