package org.netverdict.connectors.incident;

import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.CaseStory;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.core.incident.RawEvent;

/** Lays incidents and actions out as JSON, for the commands and the API. */
public final class IncidentDocuments {
  private IncidentDocuments() {}

  public static Document of(Incident incident) {
    Document document = new Document();
    document.put("id", incident.id());
    document.put("case", incident.caseId());
    document.put("subject", incident.subject());
    document.put("analysis", incident.analysis());
    document.put("outcome", incident.outcome());
    document.put("severity", incident.severity().score());
    document.put("level", incident.severity());
    document.put("status", incident.status());
    document.put("resolution", incident.resolution());
    document.put("assignee", incident.assignee());
    document.put("rule", incident.rule());
    document.put("message", incident.message());
    document.put("opened", incident.opened());
    document.put("updated", incident.updated());
    document.put("attackers", incident.attackers());
    document.put("signatures", incident.signatures());
    document.put("verdict_count", incident.verdicts());
    return document;
  }

  public static Document of(IncidentDetail detail) {
    Document document = of(detail.incident());
    document.put("verdicts", detail.verdicts().stream().map(VerdictDocument::of).toList());
    document.put("history", detail.history().stream().map(IncidentDocuments::of).toList());
    document.put("actions", detail.actions().stream().map(IncidentDocuments::of).toList());
    document.put("samples", detail.samples().stream().map(IncidentDocuments::of).toList());
    document.put("query", detail.query());
    return document;
  }

  public static Document of(CaseStory story) {
    Document document = new Document();
    document.put("id", story.id());
    document.put("severity", story.severity().score());
    document.put("level", story.severity());
    document.put("incidents", story.incidents().stream().map(IncidentDocuments::of).toList());
    document.put("verdicts", story.verdicts().stream().map(VerdictDocument::of).toList());
    return document;
  }

  public static Document of(Change change) {
    Document document = new Document();
    document.put("kind", change.kind());
    document.put("text", change.text());
    document.put("who", change.who());
    document.put("when", change.when());
    document.put("reason", change.reason());
    return document;
  }

  public static Document of(Action action) {
    Document document = new Document();
    document.put("id", action.id());
    document.put("incident", action.incident());
    document.put("incidents", action.incidents());
    document.put("playbook", action.playbook());
    document.put("kind", action.kind());
    document.put("target", action.target());
    document.put("effect", action.effect());
    document.put("responder", action.responder());
    document.put("status", action.status());
    document.put("reason", action.reason());
    document.put("created", action.created());
    document.put("until", action.until());
    document.put("pending", action.pending());
    document.put("trouble", action.trouble());
    document.put("reference", action.reference());
    document.put("history", action.history().stream().map(IncidentDocuments::of).toList());
    return document;
  }

  public static Document of(RawEvent event) {
    Document document = new Document();
    document.put("sensor", event.sensor());
    document.put("place", event.place());
    document.put("event", asParsed(event));
    return document;
  }

  /** Returns the event alone, as {@code parse} prints it. */
  public static Document asParsed(RawEvent event) {
    Document document = new Document();
    document.put("@timestamp", event.time());
    document.put("netverdict.event", event.kind());
    event.fields().forEach(document::put);
    return document;
  }

  private static Document of(Action.Transition transition) {
    Document document = new Document();
    document.put("status", transition.status());
    document.put("who", transition.who());
    document.put("when", transition.when());
    document.put("reason", transition.reason());
    return document;
  }
}
