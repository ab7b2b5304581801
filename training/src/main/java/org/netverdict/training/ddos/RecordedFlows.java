package org.netverdict.training.ddos;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Words;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.ml.model.ModelException;
import org.netverdict.training.model.TrainingRequest;

/**
 * The flows of one real capture. It is a flood if its file's name starts with "flood", and is
 * otherwise harmless.
 *
 * @param flows by their end
 * @param victim where most of a flood's packets go; null if it is harmless
 */
record RecordedFlows(String name, List<Flow> flows, @Nullable Address victim) {
  private static final int MOST_FLOWS = 2_000_000;
  private static final long BACKGROUND_MILLIS = 600_000;

  /** Reads those of the files that hold flows. */
  static List<RecordedFlows> read(List<Path> files, TrainingRequest request) {
    List<RecordedFlows> recordings = new ArrayList<>();
    for (Path file : files) {
      List<Flow> flows = new ArrayList<>();
      request
          .reader()
          .read(
              List.of(file),
              event -> {
                for (int i = 0; event instanceof FlowBatch batch && i < batch.size(); i++) {
                  flows.add(batch.read(i, new Flow()));
                }
                if (flows.size() > MOST_FLOWS) {
                  throw new ModelException(
                      file
                          + " has over "
                          + Words.count(MOST_FLOWS, "flow")
                          + "; give a part of it");
                }
              });
      flows.removeIf(flow -> flow.destination() == null || flow.packets < 0);
      if (!flows.isEmpty()) {
        String name = String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
        flows.sort(Comparator.comparingLong(flow -> flow.endMillis));
        recordings.add(
            new RecordedFlows(name, flows, name.startsWith("flood") ? victimOf(flows) : null));
      }
    }
    return recordings;
  }

  /** Tells whether it is long enough to be a network's everyday traffic, not one program's. */
  boolean isBackground() {
    return victim == null
        && flows.getLast().endMillis - flows.getFirst().endMillis >= BACKGROUND_MILLIS;
  }

  /**
   * Where the directions are even, as in a flood of connections, the victim has the fewer ports.
   */
  private static Address victimOf(List<Flow> flows) {
    Map<Address, Long> packets =
        flows.stream()
            .collect(
                Collectors.groupingBy(
                    flow -> requireNonNull(flow.destination()),
                    TreeMap::new,
                    Collectors.summingLong(flow -> flow.packets)));
    long most = Collections.max(packets.values());
    return packets.keySet().stream()
        .filter(host -> packets.getOrDefault(host, 0L) > 0.8 * most)
        .min(
            Comparator.comparingLong(host ->
                flows.stream()
                    .filter(flow -> host.equals(flow.destination()))
                    .map(flow -> flow.destinationPort)
                    .distinct()
                    .count()))
        .orElseThrow();
  }
}
