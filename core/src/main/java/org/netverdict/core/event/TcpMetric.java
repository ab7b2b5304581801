package org.netverdict.core.event;

import java.util.Locale;

/** What may be known of a TCP connection over one interval. A share lies between 0 and 1. */
public enum TcpMetric {
  /** The interval's length. */
  INTERVAL_S,
  /** For how long the connection had been watched when the interval ended. */
  AGE_S,
  THROUGHPUT_MBPS,
  /** The parallel connections that the sample adds up; one if not given. */
  CONNECTIONS,
  RTT_MS,
  MIN_RTT_MS,
  CWND_BYTES,
  /** The window that the server advertises. */
  RWND_BYTES,
  /** The power of two by which the server of a download scales that window. Its buffer sets it. */
  WINDOW_SCALE,
  /** What the server of a download had written and not yet delivered. */
  SEND_QUEUE_BYTES,
  INTER_ARRIVAL_MS,
  /** Packets that the client's interface dropped in the interval. */
  RX_DROPS,
  FRAME_DELAY_MS,
  /** The share of segments sent again or, seen from a receiver, arriving out of order. */
  LOSS,
  /** The share of the time in which the server's window held the sender back. */
  RWND_LIMITED,
  /** The share of the time in which the sender had more to send. */
  BACKLOG,
  /** The time since data last arrived. */
  SILENCE_MS,
  /** The mean size of arriving segments, as a share of a full one. */
  SEGMENT_FILL,
  /** 1 if the sender speeds up until it loses packets, as Cubic and Reno do; 0 if not, as BBR. */
  LOSS_BASED,
  FIRST_HOP_RTT_MS,
  FIRST_HOP_LOSS,
  FIRST_HOP_PROBES;

  private final String field = name().toLowerCase(Locale.ROOT);

  /** Returns the name in tables, JSON lines and the output of {@code parse}. */
  public String field() {
    return field;
  }
}
