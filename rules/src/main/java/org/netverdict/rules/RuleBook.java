package org.netverdict.rules;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.netverdict.core.playbook.Playbook;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.Vocabulary;

/**
 * All that the packs and a site's folder say, checked. Immutable.
 *
 * @param rules the shipped ones by pack, then the site's by file; those switched off too
 * @param sitePlaces the places of the site's own rules
 * @param disabled the names of the rules that {@code thresholds.yaml} switches off
 * @param passedOver a line for each of the site's files and entries that has no effect
 */
public record RuleBook(
    List<Rule> rules,
    Set<String> sitePlaces,
    Set<String> disabled,
    List<Exemption> exemptions,
    List<Playbook> playbooks,
    Collection<Threshold> thresholds,
    Vocabulary vocabulary,
    List<String> passedOver) {

  public boolean isOn(Rule rule) {
    return rule.enabled() && !disabled.contains(rule.id().name());
  }

  public boolean isSites(Rule rule) {
    return sitePlaces.contains(rule.place());
  }
}
