package org.netverdict.core.facts;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;
import org.netverdict.core.rule.OutcomeEvidence;

/**
 * How far an attack on one home host has come, and what is next.
 *
 * @param address the host's
 * @param time of its latest alert that mattered, or of a review
 * @param model the one that measured
 * @param criticality "low", "medium", "high" or "critical"
 * @param situationValue that of the standing state, from 0 to 100 by default
 * @param hoursSinceProbed since the host was last probed or worse
 * @param causes the alerts that moved the state, the one that explains it first
 * @param attackers those that attacked or control the host or, if there are none, those that probed
 *     it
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
 * @param attackerMinutes in how many minutes the most persistent attacker was at work
 * @param attackAnnounced whether the present attack has had its verdict
 * @param signs for each kind of weak sign of an infection, its strongest alert; the strongest first
 * @param infection the probability of an infection, from those signs together
 * @param corroborated whether an alert and a traffic verdict point to the same peer
 * @param hoursSinceSuspected since the strongest sign, or malware's traffic, was last seen
 * @param relay "resolver", "proxy" or "gateway" if the host passes on others' traffic, else empty
 * @param families the malware seen on the host
 * @param newFamily the one that has just been seen for the first time, or empty
 * @param controllers the outside addresses that malware on the host has called
 * @param newControllers how many of them no verdict has named
 * @param reports how many verdicts the compromise has had since it was last quiet for a day
 * @param hoursSinceReport since the last of them
 * @param assumedNetwork the host's network if it is only assumed to be at home, else empty
 * @param stateValues the situation value of each state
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
    String clearedFor,
    int attackerMinutes,
    boolean attackAnnounced,
    List<Cause> signs,
    double infection,
    boolean corroborated,
    double hoursSinceSuspected,
    String relay,
    List<String> families,
    String newFamily,
    List<Address> controllers,
    int newControllers,
    int reports,
    double hoursSinceReport,
    String assumedNetwork,
    Map<String, Double> stateValues)
    implements Finding, OutcomeEvidence {
  private static final Set<String> BREACHES = Set.of("privilege", "spread", "callback", "breach");
  private static final int DNS_PORT = 53;

  /** Takes what a finding that an earlier release stored lacks for empty. */
  public HostSituation {
    signs = requireNonNullElse(signs, List.of());
    relay = requireNonNullElse(relay, "");
    families = requireNonNullElse(families, List.of());
    newFamily = requireNonNullElse(newFamily, "");
    controllers = requireNonNullElse(controllers, List.of());
    assumedNetwork = requireNonNullElse(assumedNetwork, "");
    stateValues = requireNonNullElse(stateValues, Map.of());
  }

  /** A distribution over the four states. */
  public record Probabilities(double good, double probed, double attacked, double compromised) {}

  /**
   * Alerts of one signature that moved the state, with the peer and port of the strongest.
   *
   * @param client whether the host opened the connection
   */
  public record Cause(
      Signature signature,
      @Nullable Address peer,
      int port,
      long count,
      Instant time,
      String observation,
      String tactic,
      double weight,
      List<String> reasons,
      boolean client) {

    /** Returns the same with another count. */
    public Cause times(long alerts) {
      return new Cause(
          signature, peer, port, alerts, time, observation, tactic, weight, reasons, client);
    }

    boolean isBreach() {
      return BREACHES.contains(observation);
    }

    boolean isRelayedBy(String relay) {
      return client
          && !relay.isEmpty()
          && (!relay.equals("resolver") || port == DNS_PORT || observation.equals("lookup"));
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

  /** Returns the weight of the strongest single sign, or 0. */
  public double signWeight() {
    return signs.stream().mapToDouble(Cause::weight).max().orElse(0);
  }

  /** Returns the tactic of the alert that points most to an infection, or empty text. */
  public String infectionTactic() {
    Cause cause = infectionCause();
    return cause == null ? "" : cause.tactic();
  }

  /** Tells whether that alert is on traffic that the host passed on for another. */
  public boolean relayed() {
    Cause cause = infectionCause();
    return cause != null && cause.isRelayedBy(relay);
  }

  boolean isBreached() {
    return !causes.isEmpty() && causes.getFirst().isBreach();
  }

  private @Nullable Cause infectionCause() {
    return isBreached() ? causes.getFirst() : signs.isEmpty() ? null : signs.getFirst();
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
  public boolean revisesLater() {
    return true;
  }

  @Override
  public List<Address> related() {
    return attackers;
  }

  /** Returns the signatures of the strongest alert and sign, on which a verdict rests. */
  @Override
  public List<Signature> signatures() {
    return Stream.concat(causes.stream().limit(1), signs.stream().limit(isBreached() ? 0 : 1))
        .map(Cause::signature)
        .toList();
  }

  @Override
  public Map<String, Object> evidence() {
    return evidenceAs(standing);
  }

  /** Returns the evidence as it stands once the host has that outcome. */
  @Override
  public Map<String, Object> evidenceAs(String outcome) {
    return SituationEvidence.of(this, outcome);
  }
}
