package org.netverdict.rules.lang;

/** What is wrong with the piece of a rule being read. The reader knows the place. */
final class Mistake extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  Mistake(String message) {
    super(message);
  }

  /** Words the guard's refusal. */
  static Mistake refused(String what) {
    return new Mistake(what + " is not allowed: a rule may only read facts and raise verdicts");
  }
}
