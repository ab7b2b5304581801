package org.netverdict.routes.delivery;

import java.time.Duration;

/** How many notifications may go out now: a bucket that refills over a minute. */
public final class TokenBucket {
  private final int perMinute;
  private double left;
  private long lastNanos;

  public TokenBucket(int perMinute, long nanos) {
    this.perMinute = perMinute;
    this.left = perMinute;
    this.lastNanos = nanos;
  }

  public int available(long nanos) {
    double minutes = (double) (nanos - lastNanos) / Duration.ofMinutes(1).toNanos();
    left = Math.min(perMinute, left + minutes * perMinute);
    lastNanos = nanos;
    return (int) left;
  }

  /** Takes a token, on credit if there is none. */
  public void use() {
    left--;
  }
}
