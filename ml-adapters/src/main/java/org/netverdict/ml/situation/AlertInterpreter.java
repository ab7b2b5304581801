package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.RuleMetadata;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.AlertStream;
import org.netverdict.core.facts.AlertType;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.facts.Observation;
import org.netverdict.core.facts.Sighting;
import org.netverdict.core.rule.RuleSet;

/** Asks one version of the {@code prepare} rules what alerts mean, and keeps their answers. */
final class AlertInterpreter {
  static final long HOUR = 3600;
  private static final int MOST_ANSWERS = 100_000;
  private static final Set<Integer> PROXY_PORTS = Set.of(3128, 8080, 8118, 1080);

  private record Exposure(boolean missionPort, String portState, int ageHours, String outcome) {
    static final Exposure UNKNOWN = new Exposure(false, "", Sighting.LONG_AGO, "");
  }

  private final Site site;
  private final RuleSet rules;
  private final HostJournal journal;
  private final AlikeHosts alike;
  private final long memorySeconds;
  private final SignatureReader reader = new SignatureReader(SignatureModel.shipped());
  private final Map<Signature, SignatureKind> kinds = new HashMap<>();
  private final IdentityHashMap<Signature, SignatureKind> kindsByInstance = new IdentityHashMap<>();
  private final Map<Sighting, Interpretation> meanings = new HashMap<>();

  AlertInterpreter(Site site, RuleSet rules, HostJournal journal, AlikeHosts alike) {
    this.site = site;
    this.rules = rules;
    this.journal = journal;
    this.alike = alike;
    this.memorySeconds = (long) (rules.thresholds().of("situation.memory_hours") * HOUR);
  }

  /** Returns how long attackers, probers and partners are remembered. */
  long memorySeconds() {
    return memorySeconds;
  }

  /** Readers mostly hand out one instance of each signature, which spares comparing its text. */
  SignatureKind kindOf(Signature signature, Step step) {
    SignatureKind kind = kindsByInstance.get(signature);
    if (kind == null) {
      kind = classify(signature, step);
      keep(kindsByInstance, signature, kind);
    }
    return kind;
  }

  private SignatureKind classify(Signature signature, Step step) {
    SignatureKind kind = kinds.get(signature);
    if (kind == null) {
      SignatureReader.Result read = reader.read(signature);
      AlertType asked = new AlertType(signature, read.estimate());
      rules.prepare(List.of(asked), step);
      kind = SignatureKind.of(signature, asked, read.flow());
      journal.remember(kind);
      keep(kinds, signature, kind);
    }
    return kind;
  }

  Interpretation meaningOf(
      AlertEnd end, HostState state, boolean periodic, boolean anyScan, Step step) {
    Sighting sighting = sight(end, state, periodic, anyScan, step);
    Interpretation meaning = meanings.get(sighting);
    if (meaning == null) {
      Observation answer = new Observation();
      rules.prepare(List.of(sighting, answer), step);
      meaning = Interpretation.of(sighting, answer);
      keep(meanings, sighting, meaning);
    }
    return meaning;
  }

  boolean isPeriodic(AlertStream stream, Step step) {
    Observation answer = new Observation();
    rules.prepare(List.of(stream, answer), step);
    return answer.isSetAside();
  }

  private Sighting sight(
      AlertEnd end, HostState state, boolean periodic, boolean anyScan, Step step) {
    Contacts contacts = state.contacts;
    HostEntry entry = end.entry();
    SignatureKind kind = end.kind();
    Address peer = entry.peer;
    long now = entry.second();
    long since = now - memorySeconds;
    boolean reply =
        entry.reply || (entry.sent && entry.ownPort > 0 && contacts.wasAttackedOn(entry.ownPort));
    boolean calls = entry.sent && !reply && peer != null;
    boolean client = entry.sent != reply && !kind.noise();
    boolean peerAttacked = entry.sent && peer != null && contacts.attackers.has(peer, since);
    boolean mayBeExposed =
        entry.sent == reply && !kind.noise() && (anyScan || site.assets().get(end.host()) != null);
    Exposure exposure = mayBeExposed ? exposure(end, step) : Exposure.UNKNOWN;
    RecentAddresses odd = end.isTraffic() ? contacts.oddInAlerts : contacts.oddInTraffic;
    return new Sighting(
        kind.kind(),
        kind.weight(),
        kind.repeats(),
        entry.sent,
        reply,
        entry.blocked,
        entry.peerHome,
        peerAttacked,
        peer != null && peerAttacked && contacts.partners.has(peer, since),
        calls && peerAttacked && entry.ownPort > 0 ? entry.peerPort : -1,
        state.standing.toString(),
        hours(now - contacts.attackedAt),
        peer != null && calls ? contacts.victims.countWith(peer, now - HOUR) : 0,
        peer != null && calls ? contacts.scanned.countWith(peer, now - HOUR) : 0,
        exposure.missionPort(),
        exposure.portState(),
        exposure.ageHours(),
        exposure.outcome(),
        periodic,
        kind.side(),
        kind.signature()
            .metadata()
            .target()
            .equals(entry.sent ? RuleMetadata.SOURCE : RuleMetadata.DESTINATION),
        kind.noise() ? "" : service(entry.servicePort()),
        site.roleOf(end.host()),
        peer == null ? "" : site.roleOf(peer),
        !kind.family().isEmpty(),
        client && !kind.side().equals(SignatureKind.SERVER) ? alike.count(end, since) : 0,
        client && peer != null && odd.has(peer, since));
  }

  private static String service(int port) {
    return port == 53 ? "dns" : PROXY_PORTS.contains(port) ? "proxy" : "";
  }

  private static Exposure exposure(AlertEnd end, Step step) {
    HostEntry entry = end.entry();
    if (entry.ownPort < 0) {
      return Exposure.UNKNOWN;
    }
    HostProfile profile = step.profile(end.host(), entry.time);
    boolean mission = profile.missionPorts().contains(entry.ownPort);
    Instant scannedAt = profile.scannedAt();
    if (scannedAt == null || scannedAt.isAfter(entry.time)) {
      return mission ? new Exposure(true, "", Sighting.LONG_AGO, "") : Exposure.UNKNOWN;
    }
    return new Exposure(
        mission,
        profile.portState(entry.transport, entry.ownPort),
        hours(entry.second() - scannedAt.getEpochSecond()),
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
