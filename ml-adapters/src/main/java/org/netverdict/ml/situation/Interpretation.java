package org.netverdict.ml.situation;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.facts.Observation;
import org.netverdict.core.facts.Sighting;

/**
 * What the rules made of a sighting.
 *
 * @param tactic empty if the signature's own applies
 * @param role what the other end is remembered as, if anything
 * @param sign the kind of weak sign of an infection that it is, or empty
 */
public record Interpretation(
    Symbol symbol,
    double weight,
    double repeats,
    String tactic,
    List<String> reasons,
    Contacts.@Nullable Role role,
    boolean setAside,
    String sign,
    double corroboration) {

  /** Returns a plain observation of that weight. */
  public static Interpretation of(Symbol symbol, double weight) {
    return new Interpretation(symbol, weight, 1, "", List.of(), null, false, "", 0);
  }

  boolean isNothing() {
    return symbol == Symbol.NOTHING && role == null && !setAside && sign.isEmpty();
  }

  /** Returns 1 if the host is hostile to its peer, -1 if the peer is to the host, and else 0. */
  public int aggression() {
    return switch (role) {
      case VICTIM, SCANNED -> 1;
      case ATTACKER, PROBER -> -1;
      case PARTNER, CONTROLLER -> 0;
      case null -> 0;
    };
  }

  /** Reads the rules' answer, or throws {@link UserError} if they used an unknown word. */
  static Interpretation of(Sighting sighting, Observation answer) {
    if (!(sighting.repeats() >= 1 && sighting.weight() * answer.factor() >= 0)) {
      throw new UserError(
          "an alert's weight must be 0 or more and its repeats 1 or more; mend its row in the table"
              + " of alert kinds");
    }
    if (answer.symbol().isEmpty()) {
      throw new UserError(
          "no rule reads alerts of the kind "
              + Words.quoted(sighting.kind())
              + "; mend its row in the table of alert kinds");
    }
    return new Interpretation(
        answer.isSetAside() ? Symbol.NOTHING : named(Symbol.ALL, answer.symbol()),
        sighting.weight() * answer.factor(),
        sighting.repeats(),
        answer.tactic(),
        answer.reasons(),
        answer.contact().isEmpty() || answer.contact().equals("nobody") || answer.isSetAside()
            ? null
            : named(List.of(Contacts.Role.values()), answer.contact()),
        answer.isSetAside(),
        answer.isSetAside() ? "" : answer.sign(),
        answer.corroboration());
  }

  private static <E extends Enum<E>> E named(List<E> choices, String word) {
    List<String> words =
        choices.stream().map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
    if (!words.contains(word)) {
      throw new UserError(
          "a rule gave an Observation the unknown word "
              + Words.quoted(word)
              + Words.suggestion(word, words));
    }
    return choices.get(words.indexOf(word));
  }
}
