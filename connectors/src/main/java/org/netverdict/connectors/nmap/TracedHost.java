package org.netverdict.connectors.nmap;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;

/** Pairs one target's probes with its replies. Its fields are saved over a restart. */
final class TracedHost {
  /** Nmap sends a UDP port's several payloads together, as one probe. */
  private static final double ONE_PROBE_SECONDS = 0.002;

  private final Map<String, TracedPacket> waiting = new LinkedHashMap<>();
  private final Map<String, PortRange> ports = new HashMap<>();
  private final Map<Integer, String> latestKeys = new HashMap<>();
  private final Set<String> techniques = new HashSet<>();
  private String firstReason = "";
  private boolean pastDiscovery;
  private boolean unplacedError;
  private int sent;
  private int answered;
  private int timed;
  private double mean;
  private double squares;
  private double min;
  private double max;

  /** Returns how many probes and ports are remembered. */
  int weight() {
    return waiting.size() + ports.size() + latestKeys.size();
  }

  /** Notes a probe. Nping does no host discovery, and never sends one probe as several packets. */
  void probe(TracedPacket packet, boolean nping) {
    TracedPacket earlier = waiting.remove(packet.key());
    boolean payload =
        !nping && earlier != null && packet.seconds() - earlier.seconds() < ONE_PROBE_SECONDS;
    waiting.put(packet.key(), payload ? earlier : packet);
    latestKeys.put(packet.port(), packet.key());
    sent += payload ? 0 : 1;
    pastDiscovery |= nping || !packet.mayBeDiscovery();
    if (packet.port() >= 0 && !packet.reason().equals("other")) {
      techniques.add(packet.reason());
      ports.putIfAbsent(name(packet), range(packet, "no-response"));
    }
  }

  void reply(TracedPacket packet) {
    TracedPacket probe = packet.key().isEmpty() ? refused(packet) : waiting.remove(packet.key());
    if (probe == null) {
      return;
    }
    answered = Math.min(answered + 1, sent);
    measure(Math.max(0, Math.round((packet.seconds() - probe.seconds()) * 1e6) / 1000.0));
    ports.computeIfPresent(
        name(probe),
        (name, earlier) ->
            probe.reason().equals("other") ? earlier : range(probe, packet.reason()));
    if (firstReason.isEmpty()) {
      firstReason = packet.reason();
      if (!pastDiscovery) {
        // Nmap stops waiting for its other discovery probes, which are therefore not lost.
        sent = Math.max(answered, sent - waiting.size());
        waiting.values().forEach(other -> ports.remove(name(other), range(other, "no-response")));
        waiting.clear();
      }
    }
  }

  HostScan scan(Instant time, String run, String address, HostScan.Scope scope) {
    List<PortRange> known =
        ports.values().stream()
            .filter(range -> !unplacedError || range.response() != PortRange.Response.SILENT)
            .toList();
    HostScan.Timing timing =
        timed == 0
            ? new HostScan.Timing(Double.NaN, Double.NaN, Double.NaN, Double.NaN, sent, answered)
            : new HostScan.Timing(mean, min, max, squares / timed, sent, answered);
    return new HostScan(
        time,
        run,
        Subject.of(address),
        "",
        answered > 0 ? HostScan.Status.UP : HostScan.Status.DOWN,
        answered > 0 ? firstReason : "no-response",
        new TreeSet<>(techniques),
        HostPorts.joined(known),
        !unplacedError,
        timing,
        "",
        scope);
  }

  /** Finds the probe that an ICMP error answers: the one to the port it names, or the only one. */
  private @Nullable TracedPacket refused(TracedPacket error) {
    if (error.port() >= 0) {
      return waiting.remove(latestKeys.getOrDefault(error.port(), ""));
    }
    if (waiting.size() == 1) {
      return waiting.remove(waiting.keySet().iterator().next());
    }
    // The host did answer one of them, so none can be called silent for certain.
    if (!waiting.isEmpty() && answered < sent) {
      unplacedError = true;
      answered++;
    }
    return null;
  }

  private void measure(double millis) {
    min = timed == 0 ? millis : Math.min(min, millis);
    max = Math.max(max, millis);
    double step = millis - mean;
    mean += step / ++timed;
    squares += step * (millis - mean);
  }

  private static String name(TracedPacket probe) {
    return probe.protocol() + "/" + probe.port();
  }

  private static PortRange range(TracedPacket probe, String reason) {
    boolean udp = probe.protocol().equals("udp");
    String state =
        switch (reason) {
          case "syn-ack", "udp-response" -> "open";
          case "reset", "conn-refused" -> "closed";
          case "port-unreach" -> udp ? "closed" : "filtered";
          case "no-response" -> udp ? "open|filtered" : "filtered";
          default -> "filtered";
        };
    return new PortRange(
        probe.protocol(),
        probe.port(),
        1,
        state,
        reason,
        Reasons.response(probe.protocol(), "", state, reason),
        false);
  }
}
