package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;

/**
 * How much one host's port responses in one scan look like a NAT device's.
 *
 * @param key tells the scans of one host apart
 * @param model what scored the host, if anything did
 * @param network the configured cell that holds the host, else its /24 or /64
 * @param ports how many of the ports that the models know were scanned
 * @param answers how many of the ports that the model read were answered by the host itself
 * @param portSet the ports that the model was fitted for, "dt-fs" for a tree walk, or empty if the
 *     scan fits no model
 * @param probability NaN if the scan fits no model
 * @param modelF1 that model's F1 on hosts it was not trained on; NaN if unknown
 * @param openPorts such as "tcp/80"
 */
public record NatScore(
    Subject subject,
    Instant time,
    String key,
    String network,
    @Nullable ModelId model,
    int ports,
    int answers,
    String portSet,
    double probability,
    double modelF1,
    List<String> openPorts)
    implements Finding {

  @Override
  public String analysis() {
    return "nat";
  }

  @Override
  public Cadence cadence() {
    return Cadence.EACH;
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("network", network.isEmpty() ? null : network);
    evidence.put("probability", probability);
    evidence.put("ports_probed", ports);
    evidence.put("ports_answered", answers);
    evidence.put("open_ports", openPorts);
    evidence.put("port_set", portSet);
    evidence.put("model_f1", modelF1);
    return evidence;
  }
}
