package org.netverdict.core.facts;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;
import org.netverdict.core.facts.HostSituation.Cause;
import org.netverdict.core.facts.HostSituation.Probabilities;

/** Lays out what a verdict says of a host, as it stands once it has the verdict's outcome. */
final class SituationEvidence {
  private static final List<String> STATES =
      List.of("good", "probed", "attacked", "suspected", "compromised");

  private SituationEvidence() {}

  static Map<String, Object> of(HostSituation host, String outcome) {
    String state = stateAfter(host, outcome);
    List<Cause> alerts = alerts(host, outcome, state);
    Cause first = alerts.isEmpty() ? null : alerts.getFirst();
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("who", who(host, first));
    if (first != null) {
      evidence.put("cause", inWords(first));
      evidence.put("source", first.client() ? host.address() : first.peer());
      evidence.put("destination", first.client() ? first.peer() : host.address());
    }
    evidence.put("previous_state", host.standing());
    evidence.put("probabilities", heldAt(state, host.now()));
    evidence.put("forecast", host.forecast().stream().map(ahead -> heldAt(state, ahead)).toList());
    evidence.put("compromise_risk", state.equals("compromised") ? 1 : host.compromiseRisk());
    evidence.put(
        "attack_goes_on", host.forecast().isEmpty() ? null : host.forecast().getFirst().attacked());
    evidence.put("infection", host.signs().isEmpty() ? null : host.infection());
    evidence.put("attacked_minutes", host.attackedMinutes());
    evidence.put("probed_first", host.staged());
    evidence.put("situation_value", host.stateValues().getOrDefault(state, host.situationValue()));
    evidence.put("alerts", alerts.stream().map(SituationEvidence::fields).toList());
    evidence.put("attackers", host.attackers());
    evidence.put("controllers", orNull(host.controllers()));
    evidence.put("families", orNull(host.families()));
    evidence.put("new_family", orNull(host.newFamily()));
    evidence.put("assumed_network", orNull(host.assumedNetwork()));
    evidence.put("home_victims", orNull(host.homeVictims()));
    evidence.put("home_scanned", orNull(host.homeScanned()));
    evidence.put("set_aside", host.setAside());
    evidence.put("periodic_alert", orNull(host.periodicAlert()));
    evidence.put("cleared_for", orNull(host.clearedFor()));
    return evidence;
  }

  /** Lists the alerts so that the first explains the outcome. */
  private static List<Cause> alerts(HostSituation host, String outcome, String state) {
    Stream<Cause> causes = host.causes().stream();
    if (List.of("probed", "attacked", "escalation_expected").contains(outcome)) {
      return Stream.concat(
              causes.sorted(Comparator.comparing(Cause::isBreach)), host.signs().stream())
          .toList();
    }
    boolean bySigns = !host.isBreached() && STATES.indexOf(state) >= STATES.indexOf("suspected");
    return (bySigns
            ? Stream.concat(host.signs().stream(), causes)
            : Stream.concat(causes, host.signs().stream()))
        .toList();
  }

  /** A warning, or an attack on a suspected host, leaves a worse state as it is. */
  private static String stateAfter(HostSituation host, String outcome) {
    return switch (outcome) {
      case "escalation_expected" -> host.standing().equals("suspected") ? "suspected" : "attacked";
      case "attacked" ->
          host.standing().equals("suspected") && host.attackedOrWorse() > 0.5
              ? "suspected"
              : outcome;
      default -> STATES.contains(outcome) ? outcome : host.standing();
    };
  }

  /** A state holds through quiet minutes, so the chance of any better one goes to it. */
  private static Map<String, Object> heldAt(String state, Probabilities minute) {
    double[] chances = {minute.good(), minute.probed(), minute.attacked(), 0, minute.compromised()};
    for (int better = 0, held = STATES.indexOf(state); better < held; better++) {
      chances[held] += chances[better];
      chances[better] = 0;
    }
    Map<String, Object> named = new LinkedHashMap<>();
    for (int i = 0; i < chances.length; i++) {
      named.put(STATES.get(i), chances[i]);
    }
    return named;
  }

  private static String who(HostSituation host, @Nullable Cause cause) {
    String name =
        host.assumedNetwork().isEmpty()
            ? host.address().toString()
            : host.address() + " (home network " + host.assumedNetwork() + " assumed)";
    return cause != null && cause.isRelayedBy(host.relay())
        ? "A host behind the " + host.relay() + " " + name
        : name;
  }

  private static String inWords(Cause cause) {
    return Words.quoted(cause.signature().title())
        + (cause.peer() == null ? "" : " with " + cause.peer())
        + (cause.reasons().isEmpty() ? "" : " (" + String.join(", ", cause.reasons()) + ")");
  }

  private static Map<String, Object> fields(Cause cause) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("signature", cause.signature().title());
    fields.put("sid", cause.signature().sid() > 0 ? cause.signature().sid() : null);
    fields.put("peer", cause.peer());
    fields.put("port", cause.port() < 0 ? null : cause.port());
    fields.put("count", cause.count());
    fields.put("time", cause.time());
    fields.put("observation", cause.observation());
    fields.put("technique", orNull(cause.signature().metadata().technique()));
    fields.put("weight", cause.weight());
    fields.put("reasons", orNull(cause.reasons()));
    return fields;
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }

  private static @Nullable List<?> orNull(List<?> list) {
    return list.isEmpty() ? null : list;
  }
}
