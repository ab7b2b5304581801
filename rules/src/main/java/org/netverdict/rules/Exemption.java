package org.netverdict.rules;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.event.Signature;
import org.netverdict.core.rule.Decision;
import org.netverdict.rules.lang.Builtins;
import org.netverdict.rules.lang.Rule;

/**
 * One entry of {@code exceptions.yaml}. It hides the decisions that fit all that it names; an empty
 * list names nothing.
 *
 * @param until the first moment of event time at which it no longer holds
 */
public record Exemption(
    String place,
    List<String> analyses,
    List<String> rules,
    List<String> outcomes,
    List<Subject> subjects,
    List<Network> peers,
    List<String> signatures,
    Instant until,
    String reason) {

  static Exemption read(String place, Section entry, Set<String> analyses, List<Rule> known) {
    Set<String> rules = known.stream().map(rule -> rule.id().name()).collect(Collectors.toSet());
    Exemption exemption =
        new Exemption(
            place,
            entry.list("analysis", among("analysis", analyses)),
            entry.list("rule", among("rule", rules)),
            entry.list("outcome", String::strip),
            entry.list("subject", Exemption::subject),
            entry.list("peer", Network::parse),
            entry.list("signature", String::strip),
            entry.get("until", Exemption::expiry).orElse(Instant.MAX),
            entry.required("reason", String::strip).orElse(""));
    if (Stream.of("analysis", "rule", "outcome", "subject", "peer", "signature")
        .allMatch(key -> entry.node(key).isEmpty())) {
      entry.problem(
          "subject",
          "this would hide every verdict; name a subject, analysis, rule, outcome or signature");
    }
    entry.rejectUnknownKeys();
    return exemption;
  }

  /** Says what it covers, until when and why. */
  public String description() {
    String scope =
        Stream.of(analyses, rules, outcomes, subjects, peers, signatures)
            .flatMap(List::stream)
            .map(Object::toString)
            .collect(Collectors.joining(", "));
    return reason
        + " ("
        + scope
        + (until.equals(Instant.MAX) ? "; no expiry)" : "; until " + until + ")");
  }

  private boolean fits(Decision decision) {
    return (analyses.isEmpty() || analyses.contains(decision.rule().pack()))
        && (rules.isEmpty() || rules.contains(decision.rule().name()))
        && (outcomes.isEmpty() || outcomes.contains(decision.outcome()))
        && (subjects.isEmpty()
            || subjects.stream().anyMatch(subject -> covers(subject, decision.fact().subject())))
        && (peers.isEmpty() || coversPeers(decision.fact().related()))
        && (signatures.isEmpty() || coversAll(decision.fact().signatures()));
  }

  public boolean hides(Decision decision) {
    return decision.fact().time().isBefore(until) && fits(decision);
  }

  /** Tells whether a subject is the one named, or lies within it. */
  public static boolean covers(Subject named, Subject subject) {
    Network network = named.network();
    Address location = subject.location();
    if (network == null || location == null) {
      return named.equals(subject);
    }
    return network.contains(location)
        && (subject.network() == null || subject.network().prefix() >= network.prefix());
  }

  /** Parses an address, a network or a name, or throws {@link IllegalArgumentException}. */
  public static Subject subject(String text) {
    if (text.matches("[\\d.*]+|[\\p{XDigit}.:]+/.*|.*:.*:.*")) {
      Network network = Network.parse(text);
      return network.prefix() == (network.base().isV4() ? 32 : 128)
          ? Subject.of(network.base())
          : Subject.of(network);
    }
    return Subject.of(text);
  }

  private boolean coversPeers(List<Address> related) {
    return !related.isEmpty()
        && related.stream()
            .allMatch(peer -> peers.stream().anyMatch(network -> network.contains(peer)));
  }

  /** One excepted signature must not hide what others show. */
  private boolean coversAll(List<Signature> behind) {
    return !behind.isEmpty()
        && behind.stream()
            .allMatch(signature -> signatures.stream().anyMatch(name -> names(name, signature)));
  }

  private static boolean names(String name, Signature signature) {
    return name.equals(Long.toString(signature.sid()))
        || (name + ":").startsWith(signature.gid() + ":" + signature.sid() + ":")
        || Builtins.like(signature.name(), name);
  }

  private static Function<String, String> among(String what, Set<String> known) {
    return name -> {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(unknown(what, name, known));
      }
      return name;
    };
  }

  /** Words the mistake of naming a rule or analysis that does not exist. */
  public static String unknown(String what, String name, Set<String> known) {
    boolean listable = known.size() < 12 || Words.nearest(name, known).isPresent();
    return "there is no "
        + what
        + " "
        + Words.quoted(name)
        + (listable ? Words.suggestion(name, known) : "; see \"netverdict rules list\"");
  }

  /** A day holds to its end, and a time without an offset is UTC. */
  private static Instant expiry(String text) {
    String time = text.replace(' ', 'T');
    try {
      if (!time.contains("T")) {
        return LocalDate.parse(time).plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC);
      }
      return OffsetDateTime.parse(time.matches(".*T[\\d:.]+") ? time + "Z" : time).toInstant();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "expected a day such as 2027-03-01 or a time such as 2027-03-01T06:00:00Z, not "
              + Words.quoted(text));
    }
  }
}
