package org.netverdict.connectors.elasticsearch;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The families of indices. Verdicts and series are named by event time, so that an id is unique in
 * its family. Incidents have one index.
 */
public enum IndexTemplate {
  VERDICTS("netverdict-verdicts"),
  SERIES("netverdict-series"),
  INCIDENTS("netverdict-incidents");

  private static final DateTimeFormatter MONTH =
      DateTimeFormatter.ofPattern("uuuu.MM", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final String EVIDENCE = "netverdict.evidence";

  private final String family;

  IndexTemplate(String family) {
    this.family = family;
  }

  public String family() {
    return family;
  }

  String indexFor(Instant time) {
    return family + "-" + MONTH.format(time);
  }

  /** Returns the template, naming the family's lifecycle policy if it is to have retention. */
  public ObjectNode definition(boolean retained) throws IOException {
    try (InputStream in = IndexTemplate.class.getResourceAsStream(family + ".json")) {
      ObjectNode definition = (ObjectNode) ElasticsearchClient.JSON.readTree(in);
      if (retained) {
        definition.withObject("/template/settings").put("index.lifecycle.name", family);
      }
      return definition;
    }
  }

  /** Installs the template unless the cluster has this version, or this user may not look. */
  void ensure(ElasticsearchClient cluster) throws IOException {
    ElasticsearchClient.Answer reply = cluster.send("GET", path(), null);
    if (reply.status() == 403) {
      return;
    }
    JsonNode installed =
        (reply.status() == 404 ? reply.body() : cluster.require(reply, "show its index templates"))
            .at("/index_templates/0/index_template");
    if (installed.path("version").asInt(0) < definition(false).path("version").asInt(0)) {
      install(
          cluster,
          installed.at("/template/settings/index/lifecycle/name").asString("").equals(family));
    }
  }

  /** Installs the template, and gives its fields to the indices that an older one has made. */
  public void install(ElasticsearchClient cluster, boolean retained) throws IOException {
    ObjectNode definition = definition(retained);
    addFieldsToOldIndices(cluster);
    ElasticsearchClient.Answer reply = put(cluster, path(), definition);
    if (reply.status() == 400 && reply.body().toString().contains("[flattened]")) {
      // OpenSearch has the type under another name.
      definition
          .withObject("/template/mappings/properties")
          .putObject(EVIDENCE)
          .put("type", "flat_object");
      reply = put(cluster, path(), definition);
    }
    if (reply.status() == 400 && reply.error().contains("serverless")) {
      // Elastic's serverless projects look after replicas themselves.
      definition.withObject("/template").remove("settings");
      reply = put(cluster, path(), definition);
    }
    cluster.require(reply, "install the index template " + family);
  }

  /**
   * A version only ever adds fields. Without them, this month's index would store the new fields
   * but not find them. An index that refuses, being read-only, will get no new documents either.
   */
  private void addFieldsToOldIndices(ElasticsearchClient cluster) throws IOException {
    if (put(cluster, mappingPath(), mapping()).status() / 100 == 4) {
      put(cluster, "/" + indexFor(Instant.now()) + "/_mapping", mapping());
    }
  }

  /** Returns the fields that existing indices get. The evidence's type differs by product. */
  public ObjectNode mapping() throws IOException {
    ObjectNode mapping = ElasticsearchClient.JSON.createObjectNode();
    mapping.set(
        "properties",
        definition(false).withObject("/template/mappings/properties").without(EVIDENCE));
    return mapping;
  }

  public String mappingPath() {
    return "/" + family + (this == INCIDENTS ? "" : "-") + "*/_mapping?expand_wildcards=open";
  }

  private static ElasticsearchClient.Answer put(
      ElasticsearchClient cluster, String path, JsonNode body) throws IOException {
    return cluster.send("PUT", path, ElasticsearchClient.JSON.writeValueAsBytes(body));
  }

  public String path() {
    return "/_index_template/" + family;
  }
}
