package org.netverdict.core.rule;

import java.util.Map;

/** A fact whose evidence depends on the outcome that it is given. */
public interface OutcomeEvidence {
  /** Returns the evidence for a verdict of that outcome, in place of the fact's plain evidence. */
  Map<String, Object> evidenceAs(String outcome);
}
