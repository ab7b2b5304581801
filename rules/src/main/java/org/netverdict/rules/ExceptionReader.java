package org.netverdict.rules;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.TypedText;
import org.netverdict.rules.lang.Rule;

/** Reads the entries of {@code exceptions.yaml}. */
final class ExceptionReader {
  private static final List<String> SCOPES =
      List.of("analysis", "rule", "outcome", "subject", "peer", "signature");
  private static final Pattern GAP = Pattern.compile("[\\s,;|]+");
  private static final Pattern STARTS_AS_ADDRESS =
      Pattern.compile("\\d+(\\.\\d+){3}([-:/\\d.]*)|\\p{XDigit}*:\\p{XDigit}*:.*");
  private static final Pattern SID = Pattern.compile("\\[?(?:sid:)?(\\d+(?::\\d+){0,2})]?");

  private final List<Rule> rules;
  private final Set<String> analyses = new TreeSet<>(Set.of(CompiledRules.CUSTOM));
  private final Set<String> ruleNames = new HashSet<>();
  private final Set<String> outcomes = new HashSet<>();
  private final Map<String, Boolean> raised = new HashMap<>();
  private final List<String> passedOver;
  private final boolean allRead;

  /**
   * Prepares to check entries against the rules.
   *
   * @param allRead false if a rule may be missing for a mistake of its own, which is not to be told
   *     twice
   * @param passedOver takes a line for each entry that can hide nothing
   */
  ExceptionReader(List<Rule> rules, boolean allRead, List<String> passedOver) {
    this.allRead = allRead;
    this.rules = rules;
    this.passedOver = passedOver;
    for (Rule rule : rules) {
      analyses.add(rule.id().pack());
      ruleNames.add(rule.id().name());
      outcomes.addAll(rule.outcomes());
    }
  }

  Exemption read(String place, Section entry) {
    Exemption exemption =
        new Exemption(
            place,
            flat(
                entry,
                "analysis",
                text -> pieces(text).map(name -> among("analysis", name, analyses))),
            flat(entry, "rule", text -> Stream.of(allRead ? among("rule", text, ruleNames) : text)),
            flat(
                entry,
                "outcome",
                text -> Stream.of(text.split("[,;|]")).map(name -> outcome(place, name.strip()))),
            flat(entry, "subject", ExceptionReader::subjects),
            flat(entry, "peer", text -> pieces(text).map(Network::parse)),
            flat(entry, "signature", ExceptionReader::signatures),
            entry.get("until", ExceptionReader::expiry).orElse(Instant.MAX),
            entry.required("reason", String::strip).orElse(""));
    if (SCOPES.stream().allMatch(key -> entry.node(key).isEmpty())) {
      entry.problem(
          "subject",
          "this would hide every verdict; name a subject, analysis, rule, outcome or signature");
    }
    for (String key : SCOPES) {
      if (entry.node(key).orElse(null) instanceof Node.Items(_, List<Node> items)
          && items.isEmpty()) {
        entry.problem(key, "an empty list would fit every verdict; name a value or remove the key");
      }
    }
    entry.rejectUnknownKeys();
    return exemption;
  }

  /** Reads a list, in which an item may itself be several values typed without brackets. */
  private static <T> List<T> flat(Section entry, String key, Function<String, Stream<T>> parser) {
    return entry
        .list(
            key,
            text -> {
              List<T> values = parser.apply(TypedText.composed(text.strip())).toList();
              if (values.isEmpty()) {
                throw new IllegalArgumentException("a value is needed");
              }
              return values;
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static Stream<String> pieces(String text) {
    return GAP.splitAsStream(text).filter(piece -> !piece.isEmpty());
  }

  /** A name from a table may hold commas and blanks, but does not start with an address. */
  private static Stream<Subject> subjects(String text) {
    if (pieces(text).limit(1).noneMatch(STARTS_AS_ADDRESS.asMatchPredicate())) {
      return Stream.of(Exemption.subject(text));
    }
    return pieces(text).map(piece -> Exemption.subject(Network.parse(piece)));
  }

  private static Stream<String> signatures(String text) {
    return pieces(text).allMatch(SID.asMatchPredicate())
        ? pieces(text).map(piece -> SID.matcher(piece).replaceFirst("$1"))
        : Stream.of(text);
  }

  /** An outcome that no rule has is no error, since its rule may have been removed. */
  private String outcome(String place, String name) {
    if (!outcomes.contains(name)
        && !raised.computeIfAbsent(
            name, _ -> rules.stream().anyMatch(rule -> rule.text().contains('"' + name + '"')))) {
      passedOver.add(
          place
              + ": no rule names the outcome "
              + Words.quoted(name)
              + Words.nearest(name, outcomes)
                  .map(near -> "; did you mean \"" + near + "\"?")
                  .orElse(""));
    }
    return name;
  }

  private static String among(String what, String name, Set<String> known) {
    if (!known.contains(name)) {
      throw new IllegalArgumentException(Exemption.unknown(what, name, known));
    }
    return name;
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
