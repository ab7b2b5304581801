package org.netverdict.connectors.tcp;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;

/** The numbers in the details that {@code ss -i} prints for one socket. */
record SocketInfo(Map<String, Double> values) {
  private static final Set<String> WANTED =
      Set.of(
          "rtt",
          "minrtt",
          "rcv_rtt",
          "mss",
          "rcvmss",
          "cwnd",
          "snd_wnd",
          "wscale",
          "bytes_acked",
          "bytes_received",
          "segs_in",
          "data_segs_in",
          "data_segs_out",
          "rcv_ooopack",
          "retrans",
          "unacked",
          "notsent",
          "lastrcv",
          "busy",
          "rwnd_limited",
          "sndbuf_limited");

  static SocketInfo parse(String details) {
    Map<String, Double> values = new HashMap<>();
    for (int colon = details.indexOf(':'); colon >= 0; colon = details.indexOf(':', colon + 1)) {
      int from = colon;
      while (from > 0 && details.charAt(from - 1) > ' ' && details.charAt(from - 1) != ':') {
        from--;
      }
      String name = details.substring(from, colon);
      if (WANTED.contains(name)) {
        int end = numberEnd(details, colon + 1);
        // "retrans" is the segments now outstanding, a slash, and the total.
        int start = name.equals("retrans") ? end + 1 : colon + 1;
        values.put(name, number(name, details, start));
      }
    }
    return new SocketInfo(values);
  }

  /** Returns a momentary value, or NaN. */
  double gauge(String name) {
    return values.getOrDefault(name, Double.NaN);
  }

  /** Returns a count, which ss leaves out while it is zero. */
  double count(String name) {
    return values.getOrDefault(name, 0.0);
  }

  double since(SocketInfo before, String name) {
    return count(name) - before.count(name);
  }

  private static double number(String name, String text, int start) {
    int end = numberEnd(text, start);
    try {
      return Double.parseDouble(
          text.substring(Math.min(start, text.length()), Math.min(end, text.length())));
    } catch (NumberFormatException e) {
      throw new BadRecord(name + " has no number after it");
    }
  }

  private static int numberEnd(String text, int start) {
    int end = start;
    while (end < text.length() && (Bytes.isDigit(text.charAt(end)) || text.charAt(end) == '.')) {
      end++;
    }
    return end;
  }
}
