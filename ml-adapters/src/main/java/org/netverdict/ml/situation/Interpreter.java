package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.AlertStream;
import org.netverdict.core.facts.AlertType;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.facts.Observation;
import org.netverdict.core.facts.Sighting;
import org.netverdict.core.rule.RuleSet;

/** Asks one version of the {@code prepare} rules what alerts mean, and keeps their answers. */
final class Interpreter {
  static final long HOUR = 3600;
  private static final int MOST_ANSWERS = 100_000;
  private static final String NOISE = "noise";

  /**
   * What the table of alert kinds says of a signature, and a hash that is the same in every run.
   */
  record Type(String kind, String tactic, double weight, double repeats, int hash, boolean noise) {}

  private record Exposure(boolean missionPort, String portState, int ageHours, String outcome) {
    static final Exposure UNKNOWN = new Exposure(false, "", Sighting.LONG_AGO, "");
  }

  private final Site site;
  private final RuleSet rules;
  private final long memorySeconds;
  private final Map<Signature, Type> types = new HashMap<>();
  private final IdentityHashMap<Signature, Type> typesByInstance = new IdentityHashMap<>();
  private final Map<Sighting, Meaning> meanings = new HashMap<>();

  Interpreter(Site site, RuleSet rules) {
    this.site = site;
    this.rules = rules;
    this.memorySeconds = (long) (rules.thresholds().of("situation.memory_hours") * HOUR);
  }

  boolean speaksFor(RuleSet current) {
    return rules == current;
  }

  /** Returns how long attackers, probers and partners are remembered. */
  long memorySeconds() {
    return memorySeconds;
  }

  /** Readers mostly hand out one instance of each signature, which spares comparing its text. */
  Type typeOf(Signature signature, Step step) {
    Type type = typesByInstance.get(signature);
    if (type == null) {
      type = classify(signature, step);
      keep(typesByInstance, signature, type);
    }
    return type;
  }

  private Type classify(Signature signature, Step step) {
    Type type = types.get(signature);
    if (type == null) {
      AlertType asked = new AlertType(signature);
      rules.prepare(List.of(asked), step);
      int hash = 31 * signature.name().hashCode() + Long.hashCode(signature.sid());
      type =
          new Type(
              asked.getKind(),
              asked.getTactic(),
              asked.getWeight(),
              asked.getRepeats(),
              hash,
              asked.getKind().equals(NOISE));
      keep(types, signature, type);
    }
    return type;
  }

  Meaning meaningOf(End end, Track track, boolean periodic, boolean anyScan, Step step) {
    Sighting sighting = sight(end, track, periodic, anyScan, step);
    Meaning meaning = meanings.get(sighting);
    if (meaning == null) {
      Observation answer = new Observation();
      rules.prepare(List.of(sighting, answer), step);
      meaning = Meaning.of(sighting, answer);
      keep(meanings, sighting, meaning);
    }
    return meaning;
  }

  boolean isPeriodic(AlertStream stream, Step step) {
    Observation answer = new Observation();
    rules.prepare(List.of(stream, answer), step);
    return answer.isSetAside();
  }

  private Sighting sight(End end, Track track, boolean periodic, boolean anyScan, Step step) {
    Contacts contacts = track.contacts;
    IdsAlert alert = end.alert();
    Address peer = end.peer();
    long now = end.second();
    boolean reply =
        end.looksLikeReply()
            || (end.sent() && end.ownPort() > 0 && contacts.wasAttackedOn(end.ownPort()));
    boolean calls = end.sent() && !reply && peer != null;
    boolean peerAttacked =
        end.sent() && peer != null && contacts.attackers.has(peer, now - memorySeconds);
    boolean mayBeExposed =
        end.sent() == reply
            && !end.type().noise()
            && (anyScan || site.assets().get(end.host()) != null);
    Exposure exposure = mayBeExposed ? exposure(end, step) : Exposure.UNKNOWN;
    return new Sighting(
        end.type().kind(),
        end.type().weight(),
        end.type().repeats(),
        end.sent(),
        reply,
        alert.blocked(),
        peer != null && site.isHome(peer),
        peerAttacked,
        peer != null && peerAttacked && contacts.partners.has(peer, now - memorySeconds),
        calls && peerAttacked && alert.sourcePort() > 0 ? alert.destinationPort() : -1,
        track.standing.toString(),
        hours(now - contacts.attackedAt),
        peer != null && calls ? contacts.victims.countWith(peer, now - HOUR) : 0,
        peer != null && calls ? contacts.scanned.countWith(peer, now - HOUR) : 0,
        exposure.missionPort(),
        exposure.portState(),
        exposure.ageHours(),
        exposure.outcome(),
        periodic);
  }

  private static Exposure exposure(End end, Step step) {
    int port = end.ownPort();
    if (port < 0) {
      return Exposure.UNKNOWN;
    }
    HostProfile profile = step.profile(end.host());
    boolean mission = profile.missionPorts().contains(port);
    Instant scannedAt = profile.scannedAt();
    if (scannedAt == null) {
      return mission ? new Exposure(true, "", Sighting.LONG_AGO, "") : Exposure.UNKNOWN;
    }
    return new Exposure(
        mission,
        profile.portState(end.alert().transport(), port),
        hours(Math.abs(end.second() - scannedAt.getEpochSecond())),
        profile.outcome("scan"));
  }

  private static int hours(long seconds) {
    return (int) Math.min(Math.max(0, seconds) / HOUR, Sighting.LONG_AGO);
  }

  private static <K, V> void keep(Map<K, V> answers, K question, V answer) {
    if (answers.size() >= MOST_ANSWERS) {
      answers.clear();
    }
    answers.put(question, answer);
  }
}
