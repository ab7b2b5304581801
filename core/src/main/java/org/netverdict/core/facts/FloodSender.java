package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;

/**
 * A home host that is among the sources of traffic which the rules have just called an attack.
 *
 * @param subject the home host
 * @param time when the flows were exported
 * @param model the model that scored the attack
 * @param victim the host or network under attack
 * @param kind as in {@link FloodFinding}
 * @param rate this host's own part of the attack, in packets per second
 * @param baseline the victim's usual rate of this kind of traffic, from all sources together
 * @param floor the lowest rate that is a flood of this kind
 * @param evidence what a verdict carries
 */
public record FloodSender(
    Subject subject,
    Instant time,
    @Nullable ModelId model,
    Subject victim,
    String kind,
    double rate,
    double baseline,
    double floor,
    Map<String, Object> evidence)
    implements Finding {
  /** The key that parts what a host sends from what it receives. */
  public static final String KEY = "outbound";

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public List<Address> related() {
    return victim.address() == null ? List.of() : List.of(victim.address());
  }

  @Override
  public String analysis() {
    return "ddos";
  }

  @Override
  public Cadence cadence() {
    return Cadence.CHANGE;
  }
}
