package org.netverdict.connectors.zeek;

import org.netverdict.core.event.Flow;

/** Reads TCP flags from a connection's history, where capitals are the originator's packets. */
final class TcpHistory {
  private TcpHistory() {}

  /** Returns the flags that one end sent, or -1 if the history has none of its packets. */
  static int flags(String history, boolean originator) {
    int flags = 0;
    for (int i = 0; i < history.length(); i++) {
      char letter = history.charAt(i);
      if (Character.isUpperCase(letter) == originator) {
        flags |=
            switch (Character.toLowerCase(letter)) {
              case 's' -> Flow.SYN;
              case 'h' -> Flow.SYN | Flow.ACK;
              case 'a' -> Flow.ACK;
              case 'd' -> Flow.PSH | Flow.ACK;
              case 'f' -> Flow.FIN;
              case 'r' -> Flow.RST;
              case 'i' -> Flow.FIN | Flow.RST;
              default -> 0;
            };
      }
    }
    return flags == 0 ? -1 : flags;
  }

  /** Returns the least history that a conn_state implies, for logs without the history. */
  static String ofState(String state) {
    return switch (state) {
      case "S0" -> "S";
      case "REJ" -> "Sr";
      case "RSTOS0" -> "SR";
      case "SH" -> "SF";
      case "S1" -> "ShA";
      case "S2" -> "ShAF";
      case "S3" -> "ShAf";
      case "SF" -> "ShAFf";
      case "RSTO" -> "ShAR";
      case "RSTR" -> "ShAr";
      case "RSTRH" -> "hr";
      case "SHR" -> "hf";
      default -> "";
    };
  }
}
