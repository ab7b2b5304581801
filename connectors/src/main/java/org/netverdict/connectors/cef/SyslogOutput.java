package org.netverdict.connectors.cef;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.connectors.net.Trust;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Deadline;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/** Sends verdicts to another SIEM as CEF, over UDP, TCP or TLS. */
public final class SyslogOutput implements Output {
  private static final Duration LONGEST_DELIVERY = Duration.ofSeconds(60);
  private static final Duration CLOSE_WAIT = Duration.ofMillis(500);

  /** Picks this with the key {@code syslog}. */
  public static final class Type implements OutputType {
    @Override
    public String key() {
      return "syslog";
    }

    @Override
    public Output configure(Section settings) {
      return new SyslogOutput(
          settings.required(key(), ServerUrl.parser("udp", "tcp", "tls")).orElse(ServerUrl.INVALID),
          Trust.from(settings));
    }
  }

  private final ServerUrl server;
  private final Trust trust;

  private SyslogOutput(ServerUrl server, Trust trust) {
    this.server = server;
    this.trust = trust;
  }

  @Override
  public void check() throws IOException {
    deliver(List.of());
  }

  @Override
  public String checked() {
    return server.uri().getScheme().equals("udp")
        ? "the address " + server + " is known; UDP cannot show that anything listens"
        : server + " accepts connections";
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    List<byte[]> messages =
        verdicts.stream().map(verdict -> Cef.message(verdict).getBytes(UTF_8)).toList();
    boolean tls = server.uri().getScheme().equals("tls");
    try {
      InetSocketAddress address =
          new InetSocketAddress(
              InetAddress.getAllByName(server.host())[0], server.port(tls ? 6514 : 514));
      if (server.uri().getScheme().equals("udp")) {
        sendDatagrams(address, messages);
      } else {
        Deadline.within(
            LONGEST_DELIVERY,
            () -> {
              sendStream(address, tls, messages);
              return true;
            });
      }
      return List.of();
    } catch (IOException e) {
      throw ServerUrl.unreachable("the syslog server " + server, e);
    }
  }

  private static void sendDatagrams(InetSocketAddress address, List<byte[]> messages)
      throws IOException {
    try (DatagramSocket socket = new DatagramSocket()) {
      for (byte[] message : messages) {
        socket.send(new DatagramPacket(message, message.length, address));
      }
    }
  }

  /**
   * Syslog has no acknowledgement. A connection per delivery at least ends in a reset if data was
   * not read.
   */
  private void sendStream(InetSocketAddress address, boolean tls, List<byte[]> messages)
      throws IOException {
    try (Socket plain = new Socket()) {
      plain.connect(address, (int) ServerUrl.TIMEOUT.toMillis());
      plain.setSoTimeout((int) ServerUrl.TIMEOUT.toMillis());
      Socket socket = tls ? secured(plain) : plain;
      OutputStream out = new BufferedOutputStream(socket.getOutputStream());
      for (byte[] message : messages) {
        // RFC 5425 frames by length; over plain TCP, receivers expect lines.
        out.write((tls ? message.length + " " : "").getBytes(UTF_8));
        out.write(message);
        out.write((tls ? "" : "\n").getBytes(UTF_8));
      }
      out.flush();
      socket.shutdownOutput();
      awaitClose(socket);
    }
  }

  private static void awaitClose(Socket socket) throws IOException {
    socket.setSoTimeout((int) CLOSE_WAIT.toMillis());
    try {
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (SocketTimeoutException e) {
      // The receiver keeps its side open, and has not reset the connection.
    }
  }

  private Socket secured(Socket plain) throws IOException {
    SSLSocket socket =
        (SSLSocket)
            trust
                .context()
                .getSocketFactory()
                .createSocket(plain, server.host(), plain.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  @Override
  public void close() {}
}
