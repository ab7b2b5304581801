package org.netverdict.core.playbook;

import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.netverdict.core.incident.Action;

/** The kinds of responder, each under the key that picks it in the configuration. */
public enum ResponderKind {
  BLOCKLIST(Action.Kind.BLOCK, Action.Kind.ISOLATE),
  NFTABLES(Action.Kind.BLOCK, Action.Kind.ISOLATE, Action.Kind.FILTER),
  FLOWSPEC(Action.Kind.BLOCK, Action.Kind.ISOLATE, Action.Kind.FILTER),
  BLACKHOLE(Action.Kind.BLOCK, Action.Kind.ISOLATE),
  HTTP(Action.Kind.NOTIFY, Action.Kind.TICKET),
  ROUTES(
      Action.Kind.NOTIFY,
      Action.Kind.TICKET,
      Action.Kind.BLOCK,
      Action.Kind.ISOLATE,
      Action.Kind.FILTER),
  NMAP(Action.Kind.SCAN);

  @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable set.
  private final Set<Action.Kind> steps;

  ResponderKind(Action.Kind... steps) {
    this.steps = Set.of(steps);
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the steps that a responder with these keys can carry out. */
  static Set<Action.Kind> stepsOf(Set<String> keys) {
    Set<Action.Kind> steps = new TreeSet<>();
    Stream.of(values())
        .filter(kind -> keys.contains(kind.key()))
        .forEach(kind -> steps.addAll(kind.steps));
    if (keys.contains(HTTP.key()) && keys.contains("end")) {
      steps.addAll(BLOCKLIST.steps);
    }
    return steps;
  }
}
