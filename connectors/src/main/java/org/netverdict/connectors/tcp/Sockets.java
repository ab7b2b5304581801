package org.netverdict.connectors.tcp;

import static org.netverdict.core.event.TcpMetric.AGE_S;
import static org.netverdict.core.event.TcpMetric.BACKLOG;
import static org.netverdict.core.event.TcpMetric.CWND_BYTES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_LOSS;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_PROBES;
import static org.netverdict.core.event.TcpMetric.FIRST_HOP_RTT_MS;
import static org.netverdict.core.event.TcpMetric.INTERVAL_S;
import static org.netverdict.core.event.TcpMetric.INTER_ARRIVAL_MS;
import static org.netverdict.core.event.TcpMetric.LOSS;
import static org.netverdict.core.event.TcpMetric.MIN_RTT_MS;
import static org.netverdict.core.event.TcpMetric.RTT_MS;
import static org.netverdict.core.event.TcpMetric.RWND_BYTES;
import static org.netverdict.core.event.TcpMetric.RWND_LIMITED;
import static org.netverdict.core.event.TcpMetric.RX_DROPS;
import static org.netverdict.core.event.TcpMetric.SEGMENT_FILL;
import static org.netverdict.core.event.TcpMetric.SILENCE_MS;
import static org.netverdict.core.event.TcpMetric.THROUGHPUT_MBPS;
import static org.netverdict.core.event.TcpMetric.WINDOW_SCALE;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Turns successive looks at sockets, whose counters only grow, into samples. */
final class Sockets {
  private static final int CAPACITY = 100_000;

  /** Less than this is a request or a keep-alive, and says nothing about which way data goes. */
  private static final double CHATTER_BYTES = 10_000;

  /** The kernel counts a sender's busy time in steps of up to this length. */
  private static final double CLOCK_TICK_MS = 10;

  private static final double FIRST_WINDOW_BYTES = 65_536;

  /** A buffer this large is all in flight at once, and its sender waits only now and then. */
  private static final double LARGE_BUFFER_BYTES = 1_000_000;

  record Look(Instant first, Instant time, SocketInfo info, double drops, boolean sending) {}

  private final Store<String, Look> looks;

  Sockets(Source source) {
    State state = source.live() ? source.state() : State.inMemory();
    looks =
        state.store(
            new StoreSpec<>("sockets", 1, String.class, Look.class),
            CAPACITY,
            (key, look) -> false);
  }

  /**
   * Returns the sample since the last look. The first look has only momentary values.
   *
   * @param drops the interface's running count, or NaN
   * @param metrics what else is known; it is added to
   */
  TcpSample sample(
      Instant time,
      String local,
      String peer,
      SocketInfo info,
      double drops,
      Map<TcpMetric, Double> metrics) {
    TcpEndpoint near = TcpEndpoint.parse(local);
    TcpEndpoint far = TcpEndpoint.parse(peer);
    String key = local + " " + peer;
    Look before = looks.get(key);
    // Stamps in whole seconds repeat, and only the first look of each second can be timed.
    boolean repeated = before != null && time.equals(before.time());
    if (before != null && !continues(before, time, info)) {
      before = null;
    }
    boolean sending = isSending(before, info);
    if (!repeated) {
      Instant first = before == null ? time.minusMillis(busyMillis(info)) : before.first();
      looks.put(key, new Look(first, time, info, drops, sending));
    }
    metrics.put(MIN_RTT_MS, info.gauge("minrtt"));
    metrics.put(
        RTT_MS, sending || info.count("rcv_rtt") == 0 ? info.gauge("rtt") : info.gauge("rcv_rtt"));
    if (sending) {
      metrics.put(CWND_BYTES, info.gauge("cwnd") * info.gauge("mss"));
    }
    metrics.put(RWND_BYTES, info.gauge("snd_wnd"));
    if (before != null) {
      double seconds = secondsBetween(before.time(), time);
      metrics.put(INTERVAL_S, seconds);
      metrics.put(AGE_S, secondsBetween(before.first(), time));
      metrics.put(RX_DROPS, Math.max(0, drops - before.drops()));
      metrics.put(
          INTER_ARRIVAL_MS, 1000 * seconds / Math.max(1, info.since(before.info(), "segs_in")));
      double bytes = info.since(before.info(), sending ? "bytes_acked" : "bytes_received");
      metrics.put(THROUGHPUT_MBPS, bytes * 8e-6 / seconds);
      if (sending) {
        asSender(before.info(), info, seconds, metrics);
      } else {
        asReceiver(before.info(), info, metrics);
      }
    }
    if (!near.serves(far)) {
      return new TcpSample(time, near.host(), far.host(), sending, metrics, "");
    }
    // On a server, a closed window is the client's choice, and the first hop is not the client's.
    metrics.computeIfPresent(
        BACKLOG, (_, share) -> Math.max(0, share - metrics.getOrDefault(RWND_LIMITED, 0.0)));
    List.of(
            RWND_BYTES,
            WINDOW_SCALE,
            RWND_LIMITED,
            RX_DROPS,
            FIRST_HOP_RTT_MS,
            FIRST_HOP_LOSS,
            FIRST_HOP_PROBES)
        .forEach(metrics::remove);
    return new TcpSample(time, far.host(), near.host(), !sending, metrics, "");
  }

  /** For how long a sender had been at work before it was first seen. */
  private static long busyMillis(SocketInfo info) {
    return (long) Math.min(info.count("busy"), (double) Duration.ofDays(1).toMillis());
  }

  private static boolean continues(Look before, Instant time, SocketInfo info) {
    return time.isAfter(before.time())
        && info.since(before.info(), "bytes_acked") >= 0
        && info.since(before.info(), "bytes_received") >= 0;
  }

  private static boolean isSending(@Nullable Look before, SocketInfo info) {
    double lead = info.count("bytes_acked") - info.count("bytes_received");
    if (before == null) {
      return lead + info.count("notsent") > 0;
    }
    double gain =
        info.since(before.info(), "bytes_acked") - info.since(before.info(), "bytes_received");
    if (Math.abs(gain) > CHATTER_BYTES) {
      return gain > 0;
    }
    return info.count("notsent") > 0
        || (Math.abs(lead) > CHATTER_BYTES ? lead > 0 : before.sending());
  }

  private static void asSender(
      SocketInfo before, SocketInfo now, double seconds, Map<TcpMetric, Double> metrics) {
    double heldMs = now.since(before, "rwnd_limited");
    double bufferFullMs = now.since(before, "sndbuf_limited");
    // With small buffers at both ends, the kernel books the wait on the sender's.
    double inFlight = now.count("unacked") * now.gauge("mss");
    if (now.gauge("snd_wnd")
        <= Math.min(
            now.gauge("cwnd") * now.gauge("mss"), Math.max(FIRST_WINDOW_BYTES, 1.25 * inFlight))) {
      heldMs += bufferFullMs;
    }
    metrics.put(RWND_LIMITED, share(heldMs, 1000 * seconds));
    // Less than a segment is only being held back until there is more.
    boolean waiting =
        now.count("notsent") > now.count("mss")
            || now.count("unacked") >= now.gauge("cwnd")
            || (bufferFullMs > 0 && inFlight > LARGE_BUFFER_BYTES);
    double busy =
        now.count("busy") > 0
            ? share(now.since(before, "busy") + CLOCK_TICK_MS, 1000 * seconds)
            : 1;
    metrics.put(BACKLOG, waiting ? busy : share(Math.max(heldMs, bufferFullMs), 1000 * seconds));
    metrics.put(LOSS, share(now.since(before, "retrans"), now.since(before, "data_segs_out")));
  }

  private static void asReceiver(
      SocketInfo before, SocketInfo now, Map<TcpMetric, Double> metrics) {
    double segments = now.since(before, "data_segs_in");
    double disordered = now.since(before, "rcv_ooopack");
    metrics.put(WINDOW_SCALE, now.gauge("wscale"));
    metrics.put(SILENCE_MS, now.count("lastrcv"));
    metrics.put(LOSS, share(disordered, segments));
    if (disordered == 0) {
      metrics.put(
          SEGMENT_FILL, share(now.since(before, "bytes_received"), segments * now.gauge("rcvmss")));
    }
    if (now.count("bytes_received") < CHATTER_BYTES && now.count("rcv_ooopack") == 0) {
      metrics.put(BACKLOG, 0.0);
    } else if (segments == 0) {
      // The kernel keeps printing its last estimate.
      metrics.remove(RTT_MS);
    }
  }

  private static double share(double part, double whole) {
    return whole > 0 ? Math.max(0, Math.min(1, part / whole)) : Double.NaN;
  }

  private static double secondsBetween(Instant from, Instant to) {
    Duration length = Duration.between(from, to);
    return (double) length.toSeconds() + length.toNanosPart() / 1e9;
  }
}
