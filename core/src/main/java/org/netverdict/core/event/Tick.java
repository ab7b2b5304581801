package org.netverdict.core.event;

import java.time.Instant;

/** Says that time has reached this point with nothing else to report. */
public record Tick(Instant time) implements Event {
  @Override
  public String kind() {
    return "tick";
  }

  @Override
  public int size() {
    return 0;
  }

  @Override
  public void describe(int record, Fields fields) {}
}
