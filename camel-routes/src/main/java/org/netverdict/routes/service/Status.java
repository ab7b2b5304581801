package org.netverdict.routes.service;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ClusterStatus;

/**
 * A running service at one moment. Times are epoch milliseconds, 0 for none; counts are since its
 * start.
 *
 * @param trouble why it is not reading; empty if it is
 * @param rulesRefused why the last edit of the rules is not in force; empty if it is
 */
public record Status(
    long time,
    long started,
    String trouble,
    String rulesRefused,
    long eventTime,
    long late,
    long faults,
    long checkpoints,
    long checkpointMillis,
    Map<String, Long> verdicts,
    Map<String, Long> evictions,
    List<OfInput> inputs,
    List<OfOutput> outputs,
    @Nullable ClusterStatus cluster) {

  /**
   * One input.
   *
   * @param events the records that have reached the pipeline
   * @param lagSeconds how old its newest event was when it was read
   */
  public record OfInput(
      String name,
      String source,
      long events,
      double perSecond,
      long rejected,
      long dropped,
      long lastEvent,
      double lagSeconds,
      String trouble) {}

  /**
   * One output.
   *
   * @param warning what goes wrong although verdicts are delivered
   */
  public record OfOutput(
      String name,
      String kind,
      long delivered,
      double perSecond,
      long waiting,
      long refused,
      long lastDelivery,
      String trouble,
      String warning) {}

  /** Returns a line for each thing that is wrong. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>(List.of(trouble));
    problems.add(rulesRefused.isEmpty() ? "" : "the edited rules were refused: " + rulesRefused);
    for (OfInput input : inputs) {
      problems.add(
          input.trouble().isEmpty() ? "" : "input " + input.name() + ": " + input.trouble());
    }
    for (OfOutput output : outputs) {
      problems.add(
          output.trouble().isEmpty() ? "" : "output " + output.name() + ": " + output.trouble());
      problems.add(
          output.warning().isEmpty() ? "" : "output " + output.name() + ": " + output.warning());
    }
    if (cluster != null) {
      cluster.problems().forEach(problem -> problems.add("cluster: " + problem));
    }
    problems.removeIf(String::isEmpty);
    return problems;
  }
}
