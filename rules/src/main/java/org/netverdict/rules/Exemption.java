package org.netverdict.rules;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;
import org.netverdict.rules.lang.Builtins;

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

  /** What an exception is held against: a decision, or one alert with no rule and no outcome. */
  record Target(
      String analysis,
      @Nullable String rule,
      @Nullable String outcome,
      Instant time,
      Subject subject,
      Supplier<List<Address>> peers,
      Supplier<List<Signature>> signatures) {
    static Target of(Decision decision) {
      Fact fact = decision.fact();
      return new Target(
          decision.rule().pack(),
          decision.rule().name(),
          decision.outcome(),
          fact.time(),
          fact.subject(),
          fact::related,
          fact::signatures);
    }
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

  boolean covers(Target target) {
    return target.time().isBefore(until)
        && names(analyses, target.analysis())
        && names(rules, target.rule())
        && names(outcomes, target.outcome())
        && (subjects.isEmpty()
            || subjects.stream().anyMatch(subject -> covers(subject, target.subject())))
        && (peers.isEmpty() || coversPeers(target.peers().get()))
        && (signatures.isEmpty() || coversAll(target.signatures().get()));
  }

  /** Tells whether this is about alerts themselves, and not about what a rule makes of them. */
  boolean concernsAlerts() {
    return rules.isEmpty() && outcomes.isEmpty() && !(peers.isEmpty() && signatures.isEmpty());
  }

  public boolean hides(Decision decision) {
    return covers(Target.of(decision));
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
    return text.matches("[\\d.*]+|[\\p{XDigit}.:]+/.*|.*:.*:.*")
        ? subject(Network.parse(text))
        : Subject.of(text);
  }

  static Subject subject(Network network) {
    return network.prefix() == (network.base().isV4() ? 32 : 128)
        ? Subject.of(network.base())
        : Subject.of(network);
  }

  private static boolean names(List<String> names, @Nullable String name) {
    return names.isEmpty() || (name != null && names.contains(name));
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

  /** Words the mistake of naming a rule or analysis that does not exist. */
  public static String unknown(String what, String name, Set<String> known) {
    boolean listable = known.size() < 12 || Words.nearest(name, known).isPresent();
    return "there is no "
        + what
        + " "
        + Words.quoted(name)
        + (listable ? Words.suggestion(name, known) : "; see \"netverdict rules list\"");
  }
}
