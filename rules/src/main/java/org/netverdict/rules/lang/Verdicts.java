package org.netverdict.rules.lang;

import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Decision;

/** The {@code verdicts} that a rule's action calls. */
public interface Verdicts {
  /** Starts a verdict about the fact's subject. */
  Decision raise(String outcome, Fact fact);
}
