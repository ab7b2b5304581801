package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * One malware family on several home hosts within a day. Rules get it for each host that joins.
 *
 * @param family its name, which is the subject
 * @param time of the alert that showed the latest host
 * @param infected the hosts, of which the latest 16 are kept
 */
public record Outbreak(String family, Instant time, List<Address> infected) implements Fact {
  @Override
  public Subject subject() {
    return Subject.of(family);
  }

  @Override
  public List<Address> related() {
    return infected;
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(Map.of("family", family, "hosts", infected.size(), "infected", infected));
  }
}
