package org.netverdict.app.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A TCP server on loopback that talks in lines, for the misbehaviour that no real one has. */
final class ScriptedServer implements AutoCloseable {
  /** The server's side of one connection. */
  interface Script {
    void talk(BufferedReader in, PrintWriter out) throws IOException;
  }

  private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

  ScriptedServer(Script script) throws IOException {
    Thread.startVirtualThread(() -> {
      while (!server.isClosed()) {
        try (Socket socket = server.accept()) {
          script.talk(
              new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)),
              new PrintWriter(socket.getOutputStream(), true, UTF_8));
        } catch (IOException _) {
          // The client has hung up, or the test is over.
        }
      }
    });
  }

  String address() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
