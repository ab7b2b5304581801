package org.netverdict.app.setup;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

/** Turns one layer of a Lens panel into the search that Lens makes of it. */
final class LensReplay {
  private LensReplay() {}

  static ObjectNode search(JsonNode state, JsonNode layer) {
    ObjectNode search = new ObjectMapper().createObjectNode().put("size", 0);
    search.set("query", query(state.get("query")));
    ObjectNode level = search.putObject("aggs");
    for (JsonNode name : layer.get("columnOrder")) {
      JsonNode column = layer.get("columns").get(name.asString());
      ObjectNode aggregation = level.putObject(name.asString());
      if (column.get("isBucketed").asBoolean()) {
        level = aggregation.putObject("aggs");
        bucket(column, aggregation, layer.get("columns"));
      } else {
        metric(column, aggregation);
      }
    }
    return search;
  }

  /** Tells whether the column has a value in any row of the answer. */
  static boolean hasValue(JsonNode answer, String name) {
    return answer.get("aggregations").findValues(name).stream()
        .anyMatch(result ->
            !result.path("buckets").isEmpty()
                || result.at("/metric/value").asDouble() > 0
                || result.at("/metric/hits/hits/0").has("fields"));
  }

  /**
   * The panels keep to the part of KQL that differs from Lucene's syntax only in the operators'
   * case.
   */
  static ObjectNode query(JsonNode kql) {
    String text = kql.path("query").asString();
    ObjectNode query = new ObjectMapper().createObjectNode();
    query
        .putObject("query_string")
        .put(
            "query",
            text.isEmpty()
                ? "*:*"
                : text.replace(" and ", " AND ").replace(" or ", " OR ").replace(" not ", " NOT "));
    return query;
  }

  private static void bucket(JsonNode column, ObjectNode aggregation, JsonNode columns) {
    String field = column.get("sourceField").asString();
    if (column.get("operationType").asString().equals("date_histogram")) {
      aggregation
          .putObject("date_histogram")
          .put("field", field)
          .put("fixed_interval", "1m")
          .put("min_doc_count", 1);
      return;
    }
    JsonNode params = column.get("params");
    aggregation
        .putObject("terms")
        .put("field", field)
        .put("size", params.get("size").asInt())
        .putObject("order")
        .put("rank>metric", params.get("orderDirection").asString());
    metric(
        columns.get(params.at("/orderBy/columnId").asString()),
        aggregation.withObject("/aggs/rank"));
  }

  private static void metric(JsonNode column, ObjectNode aggregation) {
    aggregation.set("filter", query(column.path("filter")));
    ObjectNode metric = aggregation.withObject("/aggs/metric");
    String field = column.get("sourceField").asString();
    switch (column.get("operationType").asString()) {
      case "count" -> metric.putObject("value_count").put("field", "@timestamp");
      case "unique_count" -> metric.putObject("cardinality").put("field", field);
      case "max" -> metric.putObject("max").put("field", field);
      case "last_value" -> {
        ObjectNode hit = metric.putObject("top_hits").put("size", 1).put("_source", false);
        hit.putArray("fields").add(field);
        hit.putObject("sort").put(column.at("/params/sortField").asString(), "desc");
      }
      default -> throw new AssertionError("no replay for " + column);
    }
  }
}
