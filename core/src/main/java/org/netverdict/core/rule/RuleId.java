package org.netverdict.core.rule;

/** Names a rule. The pack is the analysis of its verdicts: "custom" for a site's own rules. */
public record RuleId(String pack, String name) {}
