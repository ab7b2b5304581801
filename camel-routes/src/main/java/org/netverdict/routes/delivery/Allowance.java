package org.netverdict.routes.delivery;

import java.time.Duration;

/** How many notifications may go out now: a bucket that refills over a minute. */
final class Allowance {
  private final int perMinute;
  private double left;
  private long lastNanos;

  Allowance(int perMinute, long nanos) {
    this.perMinute = perMinute;
    this.left = perMinute;
    this.lastNanos = nanos;
  }

  int available(long nanos) {
    double minutes = (double) (nanos - lastNanos) / Duration.ofMinutes(1).toNanos();
    left = Math.min(perMinute, left + minutes * perMinute);
    lastNanos = nanos;
    return (int) left;
  }

  void use(int notifications) {
    left = Math.max(0, left - notifications);
  }
}
