package org.netverdict.core.rule;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Finding;

/**
 * A verdict being drafted. The methods that return this decision are what a rule's action calls.
 */
public final class Decision {
  private final RuleId rule;
  private final String outcome;
  private final Fact fact;
  private final Thresholds thresholds;
  private final Map<String, Object> evidence = new LinkedHashMap<>();
  private Severity severity = Severity.MEDIUM;
  private String message;
  private String advice = "";
  private String tactic = "";
  private boolean quiet;
  private boolean informational;
  private boolean closing;
  private boolean aside;
  private boolean again;

  public Decision(RuleId rule, String outcome, Fact fact, Thresholds thresholds) {
    this.rule = rule;
    this.outcome = outcome;
    this.fact = fact;
    this.thresholds = thresholds;
    this.message = rule.name();
  }

  public Decision severity(Severity level) {
    severity = requireNonNull(level);
    return this;
  }

  /** Sets the sentence. {@code {subject}} and the name of any evidence in braces are filled in. */
  public Decision message(String template) {
    message = requireNonNull(template);
    return this;
  }

  /** Sets what to do next. It is filled in like the message. */
  public Decision advice(String template) {
    advice = requireNonNull(template);
    return this;
  }

  /** Adds to the fact's own evidence. */
  public Decision evidence(String name, Object value) {
    evidence.put(name, value);
    return this;
  }

  /** Adds a threshold to the evidence, under the last part of its key. */
  public Decision threshold(String key) {
    return evidence(key.substring(key.lastIndexOf('.') + 1), thresholds.of(fact, key));
  }

  /** Names the MITRE ATT&amp;CK tactic, such as "Initial Access". */
  public Decision tactic(String name) {
    tactic = requireNonNull(name);
    return this;
  }

  /** Makes this an ECS event of low severity, not an alert. */
  public Decision informational() {
    informational = true;
    return severity(Severity.LOW);
  }

  /** Marks a normal result, written only with {@code --all}. It ends the subject's incident. */
  public Decision quiet() {
    quiet = true;
    return ends();
  }

  /** Ends the subject's incident. Unless quiet, it is announced only if that incident was. */
  public Decision ends() {
    closing = true;
    return informational();
  }

  /**
   * Marks a forecast or remark that stands beside the subject's outcome and does not replace it.
   */
  public Decision aside() {
    aside = true;
    return this;
  }

  /** Has the outcome announced even if the subject already has it, because there is news. */
  public Decision again() {
    again = true;
    return this;
  }

  public boolean isAgain() {
    return again;
  }

  public RuleId rule() {
    return rule;
  }

  public String outcome() {
    return outcome;
  }

  public Fact fact() {
    return fact;
  }

  public Severity level() {
    return severity;
  }

  public boolean isQuiet() {
    return quiet;
  }

  public boolean isClosing() {
    return closing;
  }

  /**
   * Tells whether this is an analysis's own outcome for its finding. A finding gets only the first.
   */
  public boolean isJudgement() {
    return !aside && fact instanceof Finding finding && finding.analysis().equals(rule.pack());
  }

  /** Finishes the draft. The id depends on nothing but what the verdict says. */
  public Verdict toVerdict(String incident, String rulesVersion) {
    return toVerdict(incident, rulesVersion, Site.DEFAULT);
  }

  /** Does the same, adding what the site says of the subject to the evidence. */
  public Verdict toVerdict(String incident, String rulesVersion, Site site) {
    Map<String, Object> all =
        new LinkedHashMap<>(
            fact instanceof OutcomeEvidence own ? own.evidenceAs(outcome) : fact.evidence());
    Address host = fact.subject().address();
    Asset asset = host == null ? null : site.assets().get(host);
    if (asset != null) {
      all.put("asset", asset.name().isEmpty() ? null : asset.name());
      all.put("asset_owner", asset.owner().isEmpty() ? null : asset.owner());
      all.put("asset_tags", asset.tags().isEmpty() ? null : asset.tags());
    }
    all.putAll(evidence);
    Evidence values = new Evidence(all, fact.subject());
    String sentence = values.fill(message);
    String id = Fingerprint.of(incident, rule.name(), outcome, fact.time(), severity, sentence);
    return new Verdict(
        id,
        fact.time(),
        incident,
        rule.pack(),
        outcome,
        fact.subject(),
        severity,
        quiet,
        informational,
        closing && !aside,
        sentence,
        values.fill(advice),
        rule.name(),
        rulesVersion,
        fact instanceof Finding finding ? finding.model() : null,
        fact.related(),
        tactic,
        values.asJson());
  }
}
