package org.netverdict.connectors.tcp;

import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.core.Subject;

/** One end of a connection. The port is -1 if it is missing or a service's name. */
record TcpEndpoint(Subject host, int port) {
  private static final int FIRST_EPHEMERAL_PORT = 32_768;

  /** Reads "host:port" as ss prints it, with or without brackets and an interface. */
  static TcpEndpoint parse(String text) {
    int colon = text.lastIndexOf(':');
    if (colon <= 0) {
      throw BadRecord.not("an address with a port", text);
    }
    String port = text.substring(colon + 1);
    boolean numeric =
        !port.isEmpty() && port.length() <= 5 && port.chars().allMatch(Bytes::isDigit);
    return new TcpEndpoint(host(text.substring(0, colon)), numeric ? Integer.parseInt(port) : -1);
  }

  static Subject host(String text) {
    int zone = text.indexOf('%');
    return Subject.of(
        (zone < 0 ? text : text.substring(0, zone)).replace("[", "").replace("]", ""));
  }

  /** Tells from the ports whether this end accepted the connection. */
  boolean serves(TcpEndpoint peer) {
    return port < FIRST_EPHEMERAL_PORT && peer.port >= FIRST_EPHEMERAL_PORT;
  }
}
