package org.netverdict.core.event;

import java.time.Instant;
import java.util.List;
import org.netverdict.core.Address;

/** An analyst's word that a host is clean again. It is an event so that it has a place in time. */
public record HostCleared(Instant time, Address address, String reason) implements Event {
  @Override
  public String kind() {
    return "clear";
  }

  @Override
  public void describe(int record, Fields fields) {
    fields.put("host.ip", List.of(address));
    fields.put("event.reason", reason);
  }
}
