package org.netverdict.rules.cases;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.netverdict.core.config.Section;
import org.netverdict.core.incident.Action;
import org.netverdict.core.playbook.DryRun;

/**
 * All that a case says the playbooks would do. Each entry stands for one action, and no other may
 * be.
 */
record ExpectedActions(String place, List<Map<String, String>> entries) {
  private static final Map<String, Function<Action, Object>> KEYS =
      new TreeMap<>(
          Map.of(
              "playbook",
              Action::playbook,
              "step",
              Action::kind,
              "target",
              Action::target,
              "with",
              Action::responder,
              "status",
              DryRun::beginning));

  /** Reads the key {@code actions}, if the case has it. */
  static Optional<ExpectedActions> read(String place, Section test) {
    if (!test.has("actions")) {
      return Optional.empty();
    }
    List<Map<String, String>> entries = new ArrayList<>();
    for (Section entry : test.sections("actions")) {
      Map<String, String> wanted = new LinkedHashMap<>();
      KEYS.keySet().forEach(key -> entry.text(key).ifPresent(value -> wanted.put(key, value)));
      entries.add(wanted);
    }
    entries.sort(Comparator.comparingInt(entry -> -entry.size()));
    return Optional.of(new ExpectedActions(place, entries));
  }

  /** Returns what is wrong. */
  List<String> check(List<Action> actions) {
    List<Action> left = new ArrayList<>(actions);
    List<String> failures = new ArrayList<>();
    for (Map<String, String> wanted : entries) {
      left.stream()
          .filter(action ->
              wanted.entrySet().stream()
                  .allMatch(part ->
                      requireNonNull(KEYS.get(part.getKey()))
                          .apply(action)
                          .toString()
                          .equals(part.getValue())))
          .findFirst()
          .ifPresentOrElse(
              left::remove,
              () ->
                  failures.add(
                      place
                          + ": expected an action with "
                          + wanted.toString().replace("=", ": ")
                          + ", but there was none"));
    }
    left.forEach(action ->
        failures.add(place + ": not listed under \"actions\": " + DryRun.describe(action)));
    return failures;
  }
}
