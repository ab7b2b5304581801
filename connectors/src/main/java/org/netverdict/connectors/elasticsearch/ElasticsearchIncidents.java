package org.netverdict.connectors.elasticsearch;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.Address;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentIndex;
import org.netverdict.core.incident.IncidentView;

/**
 * Keeps one document for each incident, under the incident's id, in {@code netverdict-incidents}.
 */
public final class ElasticsearchIncidents implements IncidentIndex {
  private static final int MOST_IN_ONE_REQUEST = 1000;

  private final ElasticsearchClient cluster;
  private boolean templateKnown;

  public ElasticsearchIncidents(ElasticsearchClient cluster) {
    this.cluster = cluster;
  }

  @Override
  public void put(List<IncidentView.Versioned> incidents) throws IOException {
    if (!templateKnown) {
      IndexTemplate.INCIDENTS.ensure(cluster);
    }
    // After a failure, the cluster that answers next may be a new one.
    templateKnown = false;
    for (int first = 0; first < incidents.size(); first += MOST_IN_ONE_REQUEST) {
      // One that is refused for good, being of a year that Elasticsearch cannot hold, is left out.
      Bulk.create(
          cluster,
          incidents.stream()
              .skip(first)
              .limit(MOST_IN_ONE_REQUEST)
              .map(ElasticsearchIncidents::item)
              .toList());
    }
    templateKnown = true;
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }

  private static Bulk.DocumentWrite item(IncidentView.Versioned state) {
    Incident incident = state.incident();
    Address host = incident.subject().address();
    Document document = new Document();
    document.put("@timestamp", incident.updated());
    document.put("message", incident.message());
    document.put("event.id", incident.id());
    document.put("event.kind", "state");
    document.put("event.dataset", "netverdict.incident");
    document.put("event.severity", incident.severity().score());
    document.put("event.start", incident.opened());
    document.put(
        "event.end",
        incident.resolution() == Incident.Resolution.ENDED ? incident.updated() : null);
    document.put("rule.name", incident.rule());
    document.put("host.ip", host == null ? null : List.of(host));
    document.put(
        "related.ip",
        Stream.concat(Stream.ofNullable(host), incident.attackers().stream()).distinct().toList());
    document.put("netverdict.incident", incident.id());
    document.put("netverdict.case", incident.caseId());
    document.put("netverdict.analysis", incident.analysis());
    document.put("netverdict.outcome", incident.outcome());
    document.put("netverdict.subject", incident.subject());
    document.put("netverdict.status", incident.status());
    document.put("netverdict.resolution", incident.resolution());
    document.put("netverdict.assignee", incident.assignee());
    document.put("netverdict.verdicts", incident.verdicts());
    return Bulk.DocumentWrite.replacing(
        IndexTemplate.INCIDENTS.family(), incident.id(), state.version(), document);
  }
}
