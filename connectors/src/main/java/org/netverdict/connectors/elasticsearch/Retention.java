package org.netverdict.connectors.elasticsearch;

import java.io.IOException;
import tools.jackson.databind.node.ObjectNode;

/**
 * How long a family of indices is kept, as a lifecycle policy of the family's name.
 *
 * @param days 0 for ever
 * @param replacing whether this takes the place of a policy that is there already
 */
public record Retention(IndexTemplate template, int days, boolean replacing) {
  /** An index's age counts from its creation, and it takes events for a month after that. */
  private static final int MONTH_DAYS = 31;

  /** What became of the policy. */
  public enum PolicyResult {
    INSTALLED,
    KEPT,
    UNSUPPORTED,
    FORBIDDEN
  }

  public String path() {
    return "/_ilm/policy/" + template.family();
  }

  public ObjectNode policy() {
    ObjectNode policy = ElasticsearchClient.JSON.createObjectNode();
    ObjectNode phases = policy.withObject("/policy/phases");
    phases.putObject("hot").putObject("actions");
    if (days > 0) {
      phases
          .putObject("delete")
          .put("min_age", (days + MONTH_DAYS) + "d")
          .withObject("/actions/delete");
    }
    return policy;
  }

  /** Installs the policy if the cluster can have one, and then the template. */
  public PolicyResult install(ElasticsearchClient cluster) throws IOException {
    PolicyResult result = installPolicy(cluster);
    template.install(cluster, result == PolicyResult.INSTALLED || result == PolicyResult.KEPT);
    return result;
  }

  private PolicyResult installPolicy(ElasticsearchClient cluster) throws IOException {
    ElasticsearchClient.Answer present = cluster.send("GET", path(), null);
    if (present.status() == 403) {
      return PolicyResult.FORBIDDEN;
    }
    // Without lifecycle management the path itself is unknown, which each product words
    // differently.
    if (present.status() / 100 == 4
        && !present.error().startsWith("resource_not_found_exception")) {
      return PolicyResult.UNSUPPORTED;
    }
    if (present.status() != 404) {
      cluster.require(present, "show its lifecycle policies");
      if (!replacing) {
        return PolicyResult.KEPT;
      }
    }
    cluster.require(
        cluster.send("PUT", path(), ElasticsearchClient.JSON.writeValueAsBytes(policy())),
        "install the lifecycle policy " + template.family());
    return PolicyResult.INSTALLED;
  }
}
