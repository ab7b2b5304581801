package org.netverdict.ml.traffic;

import java.util.BitSet;
import java.util.stream.IntStream;

/** What a port's number says about which end of a connection is the server. */
final class Ports {
  private static final int EPHEMERAL = 32_768;
  private static final BitSet SERVICES = new BitSet();

  static {
    SERVICES.set(1, 1024);
    IntStream.of(
            1080, 1194, 1433, 1521, 1883, 1900, 2049, 2222, 2323, 3128, 3306, 3389, 3478, 4500,
            5060, 5222, 5223, 5228, 5432, 5672, 5900, 5985, 5986, 6379, 6443, 6667, 8000, 8080,
            8443, 8883, 10050, 10051, 8888, 9092, 9100, 9200, 11211, 27017)
        .forEach(SERVICES::set);
  }

  private Ports() {}

  /** Tells whether the first is a well-known service's port, and the second could be a client's. */
  static boolean isServiceBeside(int port, int other) {
    return other >= 1024 && isService(port) && (port < 1024 || !isService(other));
  }

  static boolean isService(int port) {
    return port > 0 && SERVICES.get(port);
  }

  static boolean isWellKnown(int port) {
    return port > 0 && port < 1024;
  }

  static boolean isEphemeral(int port) {
    return port >= EPHEMERAL;
  }

  static boolean isMail(int port) {
    return port == 25 || isSubmission(port);
  }

  static boolean isSubmission(int port) {
    return port == 465 || port == 587;
  }

  /** Tells the ports of DNS and NTP, which every device calls on servers that it did not choose. */
  static boolean isInfrastructure(int port) {
    return port == 53 || port == 123;
  }
}
