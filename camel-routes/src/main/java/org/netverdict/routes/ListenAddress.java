package org.netverdict.routes;

import static java.util.Objects.requireNonNull;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.Address;
import org.netverdict.core.Words;

/** Where a listener binds. With no host it is loopback. */
public record ListenAddress(InetSocketAddress socket) {
  /** Stands in for a value whose mistake has been reported. */
  public static final ListenAddress UNSET = parse("1");

  private static final int HIGHEST_PORT = 65535;

  /** Parses {@code PORT} or {@code HOST:PORT}, or throws {@link IllegalArgumentException}. */
  public static ListenAddress parse(String text) {
    Matcher parts = Pattern.compile("(?:\\[(.+)]:|([^:]*):)?(\\d{1,5})").matcher(text);
    if (parts.matches()) {
      String host = parts.group(1) != null ? parts.group(1) : parts.group(2);
      boolean local = host == null || host.isEmpty() || host.equals("localhost");
      Address address = Address.tryParse(local ? "127.0.0.1" : requireNonNull(host));
      int port = Integer.parseInt(parts.group(3));
      if (address != null && port >= 1 && port <= HIGHEST_PORT) {
        try {
          InetAddress literal = InetAddress.getAllByName(address.toString())[0];
          return new ListenAddress(new InetSocketAddress(literal, port));
        } catch (UnknownHostException e) {
          throw new IllegalArgumentException(e);
        }
      }
    }
    throw new IllegalArgumentException(
        "expected a port, or an address and port such as 127.0.0.1:2055 or \"[::]:2055\", not "
            + Words.quoted(text));
  }

  public boolean isLoopback() {
    return socket.getAddress().isLoopbackAddress();
  }

  @Override
  public String toString() {
    Address address = Address.of(socket.getAddress());
    return (address.isV4() ? address.toString() : "[" + address + "]") + ":" + socket.getPort();
  }
}
