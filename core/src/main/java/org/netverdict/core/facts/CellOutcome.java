package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;

/**
 * One outcome of one analysis among the hosts of a cell. Correlation rules get these in each step
 * in which a host of the cell has an outcome that is new or not quiet.
 *
 * @param time the step's
 * @param cell its name in the configuration, else its /24 or /64
 * @param analysis such as "ddos"
 * @param outcome such as "attack"
 * @param subjects the last few hosts or networks that had it
 * @param ongoing whether one of them still has it
 * @param secondsAgo since it was last confirmed or, if it is over, since it ended
 */
public record CellOutcome(
    Instant time,
    String cell,
    String analysis,
    String outcome,
    List<Subject> subjects,
    boolean ongoing,
    long secondsAgo)
    implements Fact {
  @Override
  public Subject subject() {
    Address member = subjects.isEmpty() ? null : subjects.get(0).location();
    Network around = member == null ? null : Network.around(member);
    return around != null && around.toString().equals(cell) ? Subject.of(around) : Subject.of(cell);
  }

  @Override
  public String key() {
    return analysis + " " + outcome;
  }

  @Override
  public List<Address> related() {
    return subjects.stream().map(Subject::address).filter(Objects::nonNull).toList();
  }

  @Override
  public Map<String, Object> evidence() {
    return new TreeMap<>(Map.of("cell", cell, "hosts", subjects));
  }
}
