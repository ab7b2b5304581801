package org.netverdict.app.incident;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.netverdict.connectors.elasticsearch.ElasticsearchClient;
import org.netverdict.connectors.elasticsearch.ElasticsearchIncidents;
import org.netverdict.connectors.incident.LabelFile;
import org.netverdict.core.Address;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.incident.IncidentIndex;
import org.netverdict.core.incident.Label;
import org.netverdict.core.pipeline.Pipeline;

/** Makes the parts of a service's workflow from its configuration. */
public final class WorkflowWiring {
  private WorkflowWiring() {}

  /**
   * Returns an index of incidents for each Elasticsearch or OpenSearch output that does not
   * decline.
   */
  public static Map<String, IncidentIndex> indices(Section outputs) {
    Map<String, IncidentIndex> indices = new TreeMap<>();
    for (String name : outputs.keys()) {
      Section settings = outputs.section(name);
      for (String key : List.of("elasticsearch", "opensearch")) {
        if (settings.keys().contains(key) && settings.get("incidents", Values::flag).orElse(true)) {
          ElasticsearchClient cluster = new ElasticsearchClient(key, settings);
          indices.put(Fingerprint.of(cluster), new ElasticsearchIncidents(cluster));
        }
      }
    }
    return indices;
  }

  /** Returns what else a pipeline, and this machine, know against blocking an address. */
  public static Function<Address, Optional<String>> knowledge(Optional<Pipeline> pipeline) {
    MachineAddresses machine = new MachineAddresses();
    // An exception hides the verdict on an approved gateway, but not its profile.
    return address ->
        pipeline
            .filter(judging -> judging.profile(address).outcome("nat").equals("nat"))
            .map(_ -> "a NAT device")
            .or(() -> machine.apply(address));
  }

  /** Returns what copies the labels to the state folder. */
  public static Consumer<List<Label>> labelWriter(Path stateFolder, Consumer<String> log) {
    return labels -> {
      try {
        LabelFile.write(stateFolder.resolve(LabelFile.NAME), labels);
      } catch (IOException e) {
        log.accept("cannot write the labels to " + stateFolder + ": " + UserError.reason(e));
      }
    };
  }
}
