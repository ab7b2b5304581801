package org.netverdict.core.playbook;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Network;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.incident.Action;

/**
 * What the configuration allows playbooks, and how long incidents are kept. It holds no secret.
 *
 * @param responders the steps that each can carry out; null where there is no configuration to say
 * @param protectedNetworks never blocked
 * @param oldestVerdict an older one triggers nothing
 * @param retention of closed incidents and finished actions
 */
public record ResponsePolicy(
    @Nullable Map<String, Set<Action.Kind>> responders,
    List<Network> protectedNetworks,
    int mostActive,
    int mostPerHour,
    Duration longestBlock,
    Duration oldestVerdict,
    Duration retention) {
  public static final ResponsePolicy DEFAULT =
      new ResponsePolicy(
          null,
          List.of(),
          1000,
          100,
          Duration.ofDays(30),
          Duration.ofMinutes(10),
          Duration.ofDays(90));

  /** Reads the {@code workflow} section, and of the {@code responders} only names and keys. */
  public static ResponsePolicy from(Section workflow, @Nullable Node responders) {
    Map<String, Set<Action.Kind>> steps = new TreeMap<>();
    if (responders instanceof Node.Entries(_, Map<String, Node> named)) {
      named.forEach((name, settings) ->
          steps.put(
              name,
              ResponderKind.stepsOf(
                  settings instanceof Node.Entries keys ? keys.entries().keySet() : Set.of())));
    }
    return new ResponsePolicy(
        steps,
        workflow.list("protected", Network::parse),
        workflow.get("max_active_blocks", Values.integer(0, 20_000)).orElse(DEFAULT.mostActive),
        workflow.get("max_blocks_per_hour", Values.integer(0, 20_000)).orElse(DEFAULT.mostPerHour),
        workflow.get("longest_block", Values::duration).orElse(DEFAULT.longestBlock),
        workflow.get("oldest_verdict", Values::duration).orElse(DEFAULT.oldestVerdict),
        workflow.get("keep_closed", Values::duration).orElse(DEFAULT.retention));
  }

  /** Tells whether the responder is configured and can carry out such a step. */
  public boolean allows(String responder, Action.Kind step) {
    return responders == null || responders.getOrDefault(responder, Set.of()).contains(step);
  }
}
