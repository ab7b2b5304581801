package org.netverdict.connectors.nmap;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.Literals;

/**
 * One SENT, RCVD or CONN line.
 *
 * @param key the same for a probe and for its reply; empty for an ICMP error, which names no probe
 * @param port the target's, or -1
 * @param reason Nmap's word for a reply; for a probe, the technique
 */
record TracedPacket(
    boolean sent,
    double seconds,
    String target,
    String protocol,
    int port,
    String key,
    String reason) {
  private static final Pattern LINE =
      Pattern.compile("(SENT|RCVD|CONN) \\((\\d{1,9}\\.\\d{1,9})s\\) (.*)");
  private static final Pattern PORTS =
      Pattern.compile(
          "(TCP|UDP) \\[?([\\p{XDigit}:.]+):(\\d{1,5}) > ([\\p{XDigit}:.]+):(\\d{1,5})(?:"
              + " ([A-Z]+)\\b)?.*");
  private static final Pattern ICMP =
      Pattern.compile(
          "ICMP(v6 \\(58\\)|v6)? \\[?([\\p{XDigit}:.]+) > ([\\p{XDigit}:.]+)"
              + " ([^(]{0,200})\\(type=(\\d{1,3})/code=(\\d{1,3})\\)( id=\\d+ seq=\\d+)?.*");
  private static final Pattern CONNECT =
      Pattern.compile(
          "(TCP localhost >|Starting TCP Handshake >|Handshake with|Possible TCP RST received from)"
              + " ([\\p{XDigit}:.]+):(\\d{1,5})(.*)");
  private static final Pattern NAMED_PORT = Pattern.compile("Port (\\d{1,5}) ");
  private static final Map<String, String> ICMP_ERRORS =
      Map.of(
          "3/3",
          "port-unreach",
          "3/13",
          "admin-prohibited",
          "3/10",
          "host-prohibited",
          "3/1",
          "host-unreach",
          "v1/4",
          "port-unreach",
          "v1/1",
          "admin-prohibited",
          "v1/3",
          "host-unreach");

  static boolean isOne(Line line) {
    return line.startsWith("SENT (") || line.startsWith("RCVD (") || line.startsWith("CONN (");
  }

  /**
   * Returns the packet, or null for one that times nothing, such as ARP. Throws {@link BadRecord}.
   */
  static @Nullable TracedPacket parse(String text) {
    Matcher line = LINE.matcher(text);
    if (!line.matches()) {
      throw BadRecord.not("a line of a packet trace", text);
    }
    boolean sent = line.group(1).equals("SENT");
    double seconds = Double.parseDouble(line.group(2));
    String rest = line.group(3);
    Matcher parts = CONNECT.matcher(rest);
    if (parts.matches()) {
      return connect(parts, sent, seconds);
    }
    if (parts.usePattern(PORTS).matches()) {
      return withPorts(parts, sent, seconds);
    }
    if (parts.usePattern(ICMP).matches()) {
      return icmp(parts, sent, seconds);
    }
    if (rest.matches("(?:TCP|UDP|ICMP)(?! packet).*")) {
      throw BadRecord.not("a packet as Nmap prints one", rest);
    }
    return null;
  }

  /** Tells whether host discovery sends such a probe. */
  boolean mayBeDiscovery() {
    return protocol.equals("icmp") || (protocol.equals("tcp") && (port == 80 || port == 443));
  }

  private static @Nullable TracedPacket connect(Matcher parts, boolean sent, double seconds) {
    String outcome = parts.group(4);
    boolean probe = sent || outcome.contains("in progress");
    String reason =
        probe
            ? "connect"
            : outcome.contains("refused")
                ? "conn-refused"
                : outcome.contains("Connected") || outcome.contains("completed") ? "syn-ack" : "";
    int port = port(parts.group(3));
    return reason.isEmpty()
        ? null
        : new TracedPacket(
            probe, seconds, address(parts.group(2)), "tcp", port, "tcp/" + port, reason);
  }

  private static @Nullable TracedPacket withPorts(Matcher parts, boolean sent, double seconds) {
    String protocol = parts.group(1).toLowerCase(Locale.ROOT);
    String flags = Objects.requireNonNullElse(parts.group(6), "");
    String reason;
    if (protocol.equals("udp")) {
      reason = sent ? "udp" : "udp-response";
    } else if (sent) {
      reason = flags.equals("S") ? "syn" : "other";
    } else {
      reason =
          flags.contains("R")
              ? "reset"
              : flags.contains("S") && flags.contains("A") ? "syn-ack" : "";
    }
    int port = port(parts.group(sent ? 5 : 3));
    String key = protocol + "/" + port + "/" + parts.group(sent ? 3 : 5);
    return reason.isEmpty()
        ? null
        : new TracedPacket(
            sent, seconds, address(parts.group(sent ? 4 : 2)), protocol, port, key, reason);
  }

  private static @Nullable TracedPacket icmp(Matcher parts, boolean sent, double seconds) {
    String type = (parts.group(1) == null ? "" : "v") + parts.group(5);
    String target = address(parts.group(sent ? 3 : 2));
    if (!sent && (type.equals("3") || type.equals("v1"))) {
      Matcher port = NAMED_PORT.matcher(parts.group(4));
      return new TracedPacket(
          false,
          seconds,
          target,
          "",
          port.lookingAt() ? port(port.group(1)) : -1,
          "",
          ICMP_ERRORS.getOrDefault(type + "/" + parts.group(6), "dest-unreach"));
    }
    String kind =
        switch ((sent ? "ask " : "answer ") + type) {
          case "ask 8", "answer 0", "ask v128", "answer v129" -> "echo";
          case "ask 13", "answer 14" -> "timestamp";
          default -> "";
        };
    return kind.isEmpty()
        ? null
        : new TracedPacket(
            sent,
            seconds,
            target,
            "icmp",
            -1,
            kind + Objects.requireNonNullElse(parts.group(7), ""),
            sent ? "ping" : kind + "-reply");
  }

  private static String address(String text) {
    return Literals.address(text).toString();
  }

  private static int port(String digits) {
    return Literals.port(Integer.parseInt(digits));
  }
}
