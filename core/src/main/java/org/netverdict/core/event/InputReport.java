package org.netverdict.core.event;

import java.time.Instant;

/**
 * What one of the service's inputs did since its last report. The time is the wall clock's.
 *
 * @param eventKind the kind of its last event, or empty
 * @param leadSeconds the most that its events were ahead of the wall clock; NaN if there was none
 * @param silenceLimitSeconds the input's own {@code silent_after}, or 0
 */
public record InputReport(
    Instant time,
    String input,
    String eventKind,
    long events,
    long rejected,
    long dropped,
    double leadSeconds,
    long silenceLimitSeconds)
    implements Event {
  @Override
  public String kind() {
    return "health";
  }

  @Override
  public void describe(int record, Fields fields) {
    fields.put("netverdict.health.input", input);
    fields.put("netverdict.health.events", events);
    fields.put("netverdict.health.rejected", rejected);
    fields.put("netverdict.health.dropped", dropped);
    fields.put("netverdict.health.lead_s", leadSeconds);
  }
}
