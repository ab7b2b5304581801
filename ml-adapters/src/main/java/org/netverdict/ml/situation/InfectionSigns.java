package org.netverdict.ml.situation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.netverdict.core.facts.HostSituation.Cause;

/**
 * One host's weak signs of an infection, and a hidden Markov model of two states over them.
 *
 * <p>Alerts of one kind of sign are far from independent, so each kind is one observation, made
 * when it was last seen. Its weight grows with other signatures and with time, up to the kind's
 * limit, and sets its likelihood ratio.
 */
final class InfectionSigns {
  static final String CORROBORATION = "same peer";

  /** The chance that a host with no sign is infected. */
  private static final double PRIOR = 0.01;

  /** How much likelier a sign of weight 1 is on an infected host than on a clean one. */
  private static final double LIKELIHOOD_RATIO = 150;

  /** The transitions take a belief half way back to the prior in this time. */
  private static final double HALF_LIFE_SECONDS = 24.0 * AlertInterpreter.HOUR;

  private static final double OTHER_SIGNATURE = 0.5;
  private static final double GOING_ON = 0.25;
  private static final long GOING_ON_SECONDS = 300;
  private static final int MOST_KINDS = 16;
  private static final int MOST_SIGNATURES = 4;

  /**
   * One kind of sign.
   *
   * @param strongest its strongest alert, with the count of all
   * @param countedAt the second in which the weight last had a chance to grow
   */
  record Sign(
      Cause strongest, double weight, List<Integer> signatures, long countedAt, long seenAt) {}

  private List<Sign> signs = List.of();

  InfectionSigns copy() {
    InfectionSigns copy = new InfectionSigns();
    copy.signs = signs;
    return copy;
  }

  boolean isEmpty() {
    return signs.isEmpty();
  }

  /**
   * Adds alerts under their observation's name, and tells whether that sign had a chance to grow.
   */
  boolean add(Cause cause, int signature, double most) {
    List<Sign> changed = new ArrayList<>(signs);
    Sign old = null;
    for (Sign sign : signs) {
      old = sign.strongest().observation().equals(cause.observation()) ? sign : old;
    }
    changed.remove(old);
    long now = cause.time().getEpochSecond();
    Sign sign =
        old == null
            ? new Sign(cause, cause.weight(), List.of(signature), now, now)
            : grown(old, cause, signature, most);
    changed.add(sign);
    signs = changed.size() > MOST_KINDS ? signs : changed;
    return old == null || sign.weight() > old.weight() || sign.countedAt() > old.countedAt();
  }

  private static Sign grown(Sign old, Cause cause, int signature, double most) {
    long now = cause.time().getEpochSecond();
    boolean other =
        !old.signatures().contains(signature) && old.signatures().size() < MOST_SIGNATURES;
    boolean goesOn = now - old.countedAt() >= GOING_ON_SECONDS;
    double gain = cause.weight() * (other ? OTHER_SIGNATURE : goesOn ? GOING_ON : 0);
    double weight =
        Math.max(Math.max(old.weight(), cause.weight()), Math.min(old.weight() + gain, most));
    Cause strongest = cause.weight() >= old.strongest().weight() ? cause : old.strongest();
    return new Sign(
        strongest.times(old.strongest().count() + cause.count()),
        weight,
        other
            ? Stream.concat(old.signatures().stream(), Stream.of(signature)).toList()
            : old.signatures(),
        goesOn ? now : old.countedAt(),
        Math.max(now, old.seenAt()));
  }

  /** Forgets the kinds whose strongest alert has not come since that second. */
  void forgetBefore(long second) {
    if (!signs.isEmpty() && signs.stream().anyMatch(sign -> isBefore(sign, second))) {
      signs = signs.stream().filter(sign -> !isBefore(sign, second)).toList();
    }
  }

  private static boolean isBefore(Sign sign, long second) {
    return sign.strongest().time().getEpochSecond() < second;
  }

  /** Runs the forward algorithm up to that second, and returns the probability of an infection. */
  double probability(long second) {
    double infected = PRIOR;
    long at = HostState.NEVER;
    for (Sign sign : signs) {
      infected = after(infected, sign.seenAt() - at);
      double likely = infected * Math.pow(LIKELIHOOD_RATIO, sign.weight());
      infected = likely / (likely + 1 - infected);
      at = sign.seenAt();
    }
    return after(infected, second - at);
  }

  private static double after(double infected, long seconds) {
    return PRIOR + (infected - PRIOR) * Math.pow(0.5, Math.max(0, seconds) / HALF_LIFE_SECONDS);
  }

  boolean isCorroborated() {
    return !signs.isEmpty() && signs.stream().anyMatch(InfectionSigns::corroborates);
  }

  private static boolean corroborates(Sign sign) {
    return sign.strongest().observation().equals(CORROBORATION);
  }

  /** Returns each kind's strongest alert, that of the weightiest kind first. */
  List<Cause> strongestFirst() {
    return signs.isEmpty()
        ? List.of()
        : signs.stream()
            .filter(sign -> !corroborates(sign))
            .sorted(Comparator.comparingDouble(Sign::weight).reversed())
            .map(Sign::strongest)
            .toList();
  }
}
