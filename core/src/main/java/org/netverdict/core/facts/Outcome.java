package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;
import org.netverdict.core.rule.OutcomeEvidence;

/**
 * What an analysis's rules decided in this step, for correlation rules. Excepted outcomes are here
 * too.
 *
 * @param subject what was judged
 * @param time when
 * @param analysis such as "ddos"
 * @param outcome such as "attack"
 * @param severity as the rule set it
 * @param cell the subject's cell, or empty if it has none
 * @param finding what the rule decided on
 * @param changed whether the subject's previous outcome from this analysis was another
 */
public record Outcome(
    Subject subject,
    Instant time,
    String analysis,
    String outcome,
    Severity severity,
    boolean changed,
    String cell,
    Fact finding)
    implements Fact {
  @Override
  public Map<String, Object> evidence() {
    return finding instanceof OutcomeEvidence own ? own.evidenceAs(outcome) : finding.evidence();
  }

  @Override
  public String key() {
    return analysis + " " + finding.key();
  }

  @Override
  public List<Address> related() {
    return finding.related();
  }

  @Override
  public List<Signature> signatures() {
    return finding.signatures();
  }
}
