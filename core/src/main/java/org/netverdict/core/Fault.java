package org.netverdict.core;

import java.time.Instant;

/** A rule or analysis that threw. It cost one subject's step and nothing else. */
public record Fault(Instant time, String culprit, String subject, String reason) {
  @Override
  public String toString() {
    return culprit + " failed on " + subject + " at " + time + ": " + reason;
  }
}
