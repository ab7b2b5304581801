package org.netverdict.connectors.json;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Verdict;

/** Lays a verdict out in the Elastic Common Schema. */
public final class VerdictDocument {
  // Kibana cannot chart what is inside the flattened evidence, so these get fields of their own
  // too.
  private static final List<String> CHARTED_NAMES = List.of("cell", "network", "rescan", "server");
  private static final List<String> CHARTED_NUMBERS =
      List.of("rtt_ms", "usual_rtt_ms", "probability", "rate", "peak_rate");

  private VerdictDocument() {}

  public static Document of(Verdict verdict) {
    Document document = new Document();
    document.put("@timestamp", verdict.time());
    document.put("message", verdict.message());
    document.put("event.id", verdict.id());
    document.put("event.kind", verdict.informational() ? "event" : "alert");
    document.put("event.dataset", "netverdict.verdict");
    document.put("event.severity", verdict.severity().score());
    document.put("event.risk_score", verdict.severity().score());
    document.put("rule.name", verdict.rule());
    document.put("rule.ruleset", verdict.analysis());
    document.put("rule.version", verdict.rulesVersion());
    Set<Address> related = new LinkedHashSet<>();
    Address host = verdict.subject().address();
    if (host != null) {
      document.put("host.ip", List.of(host));
      related.add(host);
    }
    document.put("host.name", text(verdict, "asset"));
    document.put("source.ip", Address.tryParse(text(verdict, "source")));
    document.put("destination.ip", Address.tryParse(text(verdict, "destination")));
    related.addAll(verdict.related());
    document.put("related.ip", related.isEmpty() ? null : related);
    if (!verdict.tactic().isEmpty()) {
      document.put("threat.framework", "MITRE ATT&CK");
      document.put("threat.tactic.name", List.of(verdict.tactic()));
    }
    document.put("netverdict.analysis", verdict.analysis());
    document.put("netverdict.outcome", verdict.outcome());
    document.put("netverdict.subject", verdict.subject());
    document.put("netverdict.incident", verdict.incident());
    document.put("netverdict.advice", verdict.advice());
    ModelId model = verdict.model();
    if (model != null) {
      document.put("netverdict.model.name", model.name());
      document.put("netverdict.model.version", model.version());
    }
    for (String key : CHARTED_NAMES) {
      if (verdict.evidence().get(key) instanceof String name) {
        document.put("netverdict." + key, name);
      }
    }
    for (String key : CHARTED_NUMBERS) {
      if (verdict.evidence().get(key) instanceof Number number) {
        document.put("netverdict.values." + key, number);
      }
    }
    document.put("netverdict.evidence", verdict.evidence());
    return document;
  }

  private static String text(Verdict verdict, String key) {
    return verdict.evidence().get(key) instanceof String text ? text : "";
  }
}
