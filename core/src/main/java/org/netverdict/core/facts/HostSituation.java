package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.Signature;

/**
 * How far an attack on one home host has come, and what is next.
 *
 * @param address the host's
 * @param time of its latest alert that mattered, or of a review
 * @param model the one that measured
 * @param criticality "low", "medium", "high" or "critical"
 * @param situationValue the expected risk, from 0 to 100 by default
 * @param hoursSinceProbed since the host was last probed or worse
 * @param causes the alerts that moved the state, the one that explains it first
 * @param attackers those that attacked the host or, if none has, those that probed it
 * @param standing the outcome that rules last gave the host
 * @param now the probability of each state in the current minute
 * @param forecast the same for each of the next three
 * @param weight of the strongest alert in the current minute
 * @param attackedMinutes in how many minutes of this incident the host was attacked
 * @param staged whether an attacker looked the host over before attacking it
 * @param warned whether this incident has had its {@code escalation_expected}
 * @param hoursSinceAttacked since the host was last in that state or a worse one
 * @param homeVictims the home hosts that this one attacked in the last hour
 * @param homeScanned the same for probes
 * @param setAside how many of the host's alerts were periodic noise
 * @param periodicAlert the signature newly found periodic, or empty
 * @param clearedFor the analyst's reason if the host has just been cleared, else empty
 */
public record HostSituation(
    Address address,
    Instant time,
    ModelId model,
    String criticality,
    String standing,
    Probabilities now,
    List<Probabilities> forecast,
    double situationValue,
    double weight,
    int attackedMinutes,
    boolean staged,
    boolean warned,
    double hoursSinceAttacked,
    double hoursSinceProbed,
    List<Cause> causes,
    List<Address> attackers,
    List<Address> homeVictims,
    List<Address> homeScanned,
    long setAside,
    String periodicAlert,
    String clearedFor)
    implements Finding {

  /** A distribution over the four states. */
  public record Probabilities(double good, double probed, double attacked, double compromised) {
    Map<String, Object> evidence() {
      Map<String, Object> states = new LinkedHashMap<>();
      states.put("good", good);
      states.put("probed", probed);
      states.put("attacked", attacked);
      states.put("compromised", compromised);
      return states;
    }
  }

  /** Alerts of one signature that moved the state, with the peer and port of the strongest. */
  public record Cause(
      Signature signature,
      @Nullable Address peer,
      int port,
      long count,
      Instant time,
      String observation,
      String tactic,
      double weight,
      List<String> reasons) {
    Map<String, Object> evidence() {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("signature", signature.title());
      fields.put("sid", signature.sid() > 0 ? signature.sid() : null);
      fields.put("peer", peer);
      fields.put("port", port < 0 ? null : port);
      fields.put("count", count);
      fields.put("time", time);
      fields.put("observation", observation);
      fields.put("weight", weight);
      fields.put("reasons", reasons.isEmpty() ? null : reasons);
      return fields;
    }

    /** Returns the same with another count. */
    public Cause times(long alerts) {
      return new Cause(signature, peer, port, alerts, time, observation, tactic, weight, reasons);
    }

    String inWords() {
      return Words.quoted(signature.title())
          + (peer == null ? "" : " with " + peer)
          + (reasons.isEmpty() ? "" : " (" + String.join(", ", reasons) + ")");
    }
  }

  /** Returns the probability of that state now. */
  public double compromised() {
    return now.compromised();
  }

  /** Returns the probability that the host is attacked or compromised now. */
  public double attackedOrWorse() {
    return now.attacked() + now.compromised();
  }

  /** Returns the probability that the host is anything but good now. */
  public double probedOrWorse() {
    return now.probed() + attackedOrWorse();
  }

  /** Returns the chance that one of the next three steps shows a compromise. */
  public double compromiseRisk() {
    double spared = 1;
    for (Probabilities ahead : forecast) {
      spared *= 1 - ahead.compromised();
    }
    return 1 - spared;
  }

  /** Returns the MITRE ATT&amp;CK tactic of the strongest alert, or empty text. */
  public String tactic() {
    return causes.isEmpty() ? "" : causes.get(0).tactic();
  }

  /** Returns what the strongest alert was counted as, such as "exploit" or "callback". */
  public String observation() {
    return causes.isEmpty() ? "" : causes.get(0).observation();
  }

  @Override
  public Subject subject() {
    return Subject.of(address);
  }

  @Override
  public String analysis() {
    return "situation";
  }

  @Override
  public Cadence cadence() {
    return Cadence.CHANGE;
  }

  @Override
  public List<Address> related() {
    return attackers;
  }

  /** Returns the strongest alert's signature, which is the one that a verdict rests on. */
  @Override
  public List<Signature> signatures() {
    return causes.isEmpty() ? List.of() : List.of(causes.get(0).signature());
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("cause", causes.isEmpty() ? null : causes.get(0).inWords());
    evidence.put("previous_state", standing);
    evidence.put("probabilities", now.evidence());
    evidence.put("forecast", forecast.stream().map(Probabilities::evidence).toList());
    evidence.put("compromise_risk", compromiseRisk());
    evidence.put("attacked_minutes", attackedMinutes);
    evidence.put("probed_first", staged);
    evidence.put("situation_value", situationValue);
    evidence.put("alerts", causes.stream().map(Cause::evidence).toList());
    evidence.put("attackers", attackers);
    evidence.put("home_victims", homeVictims.isEmpty() ? null : homeVictims);
    evidence.put("home_scanned", homeScanned.isEmpty() ? null : homeScanned);
    evidence.put("set_aside", setAside);
    evidence.put("periodic_alert", periodicAlert.isEmpty() ? null : periodicAlert);
    evidence.put("cleared_for", clearedFor.isEmpty() ? null : clearedFor);
    return evidence;
  }
}
