package org.netverdict.connectors.nmap;

import java.util.Map;
import java.util.Set;
import org.netverdict.core.event.PortRange.Response;

/** What Nmap's reasons mean. */
final class Reasons {
  private static final Map<String, String> IRREGULAR_PLURALS =
      Map.of(
          "echo-replies",
          "echo-reply",
          "timestamp-replies",
          "timestamp-reply",
          "addressmask-replies",
          "addressmask-reply");
  private static final Set<String> PLAIN_TCP_SCANS = Set.of("syn", "connect", "");

  private Reasons() {}

  /** Before 7.92, Nmap wrote the reasons of folded ports in the plural. */
  static String singular(String reason) {
    if (reason.endsWith("ches")) {
      return reason.substring(0, reason.length() - 2);
    }
    return IRREGULAR_PLURALS.getOrDefault(
        reason, reason.endsWith("s") ? reason.substring(0, reason.length() - 1) : reason);
  }

  /** Returns the only protocol that can give the reason, or empty text. */
  static String protocol(String reason) {
    return switch (reason) {
      case "syn-ack", "reset", "conn-refused" -> "tcp";
      case "udp-response" -> "udp";
      default -> "";
    };
  }

  static Response response(String protocol, String technique, String state, String reason) {
    // To ACK, FIN, NULL and Xmas probes, a reset and silence mean other things.
    boolean plain = !protocol.equals("tcp") || PLAIN_TCP_SCANS.contains(technique);
    return switch (reason) {
      case "syn-ack", "udp-response" -> Response.OPEN;
      case "reset", "conn-refused", "rst-ack" -> plain ? Response.CLOSED : Response.OTHER;
      case "port-unreach" ->
          protocol.equals("tcp") || !state.equals("closed") ? Response.OTHER : Response.CLOSED;
      case "no-response" -> plain ? Response.SILENT : Response.OTHER;
      case "admin-prohibited" -> Response.ADMIN_PROHIBITED;
      case "host-prohibited" -> Response.HOST_PROHIBITED;
      case "host-unreach" -> Response.HOST_UNREACHABLE;
      case "", "response" ->
          state.equals("open")
              ? Response.OPEN
              : state.equals("closed") && plain ? Response.CLOSED : Response.OTHER;
      default -> Response.OTHER;
    };
  }
}
