package org.netverdict.core.playbook;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.TypedText;
import org.netverdict.core.config.Values;
import org.netverdict.core.incident.Action;

/** Reads the entries of {@code playbooks.yaml}. Mistakes go to each entry's section. */
public final class PlaybookReader {
  private static final Duration BLOCK_LENGTH = Duration.ofHours(1);
  private static final Duration WAIT_LENGTH = Duration.ofDays(1);
  private static final int MOST_STEPS = 20;
  private static final List<String> CONDITIONS =
      List.of("analysis", "outcome", "rule", "subject", "min_severity");
  private static final Set<String> ENDINGS = Set.of("ended", "good", "normal");

  /** When a block is lifted at the latest. */
  private enum Undo {
    WHEN_ENDED,
    WHEN_EXPIRED
  }

  private final ResponsePolicy policy;
  private final Set<String> analyses;
  private final Set<String> outcomes;
  private final Predicate<String> workedOut;
  private final Set<String> rules;
  private final Set<String> names = new HashSet<>();

  /**
   * Takes the names that conditions may use.
   *
   * @param workedOut tells the further outcomes that a rule chooses as it fires
   */
  public PlaybookReader(
      ResponsePolicy policy,
      Set<String> analyses,
      Set<String> outcomes,
      Predicate<String> workedOut,
      Set<String> rules) {
    this.workedOut = workedOut;
    this.policy = policy;
    this.analyses = analyses;
    this.outcomes = outcomes;
    this.rules = rules;
  }

  public Playbook read(Section entry) {
    String name = entry.required("name", String::strip).orElse("");
    if (!name.isEmpty() && !names.add(name)) {
      entry.problem("name", "another playbook is called " + Words.quoted(name));
    }
    Section when = entry.section("when");
    if (CONDITIONS.stream().allMatch(key -> when.node(key).isEmpty())) {
      entry.problem(
          "when", "this would fit every verdict; give one of " + String.join(", ", CONDITIONS));
    }
    for (String key : when.keys()) {
      if (CONDITIONS.contains(key) && when.list(key, text -> text).isEmpty()) {
        when.problem(key, "with no value this would fit every verdict; name one or remove the key");
      }
    }
    List<PlaybookStep> steps = new ArrayList<>();
    List<Section> written = entry.sections("steps");
    if (written.isEmpty() || written.size() > MOST_STEPS) {
      entry.problem(
          "steps",
          "give from 1 to "
              + MOST_STEPS
              + " steps, such as {block: attackers, with: edge, for: 1h}");
    }
    written.forEach(step -> step(name, steps.size() + 1, step).ifPresent(steps::add));
    Playbook playbook =
        new Playbook(
            name,
            Set.copyOf(when.list("analysis", text -> among("analysis", text, analyses))),
            Set.copyOf(when.list("outcome", this::outcome)),
            Set.copyOf(when.list("rule", text -> among("rule", TypedText.composed(text), rules))),
            when.list("subject", Network::parse),
            when.get("min_severity", Values.oneOf(Severity.class)).orElse(Severity.LOW),
            List.copyOf(steps));
    entry.rejectUnknownKeys();
    return playbook;
  }

  private Optional<PlaybookStep> step(String playbook, int number, Section step) {
    List<Action.Kind> kinds =
        Stream.of(Action.Kind.values()).filter(kind -> step.has(kind.toString())).toList();
    if (kinds.size() != 1) {
      Stream.of("with", "for", "automatic", "undo").forEach(step::has);
      step.problem(
          "with", "a step has exactly one of the keys " + Arrays.toString(Action.Kind.values()));
      return Optional.empty();
    }
    Action.Kind kind = kinds.getFirst();
    boolean waits = kind == Action.Kind.WAIT;
    return Optional.of(
        new PlaybookStep(
            playbook,
            number,
            kind,
            step.required(kind.toString(), text -> argument(kind, text)).orElse(""),
            waits ? "" : step.required("with", name -> responder(name, kind)).orElse(""),
            kind.blocks() || waits
                ? step.get("for", this::length)
                    .orElse(
                        waits
                            ? WAIT_LENGTH
                            : Collections.min(List.of(BLOCK_LENGTH, policy.longestBlock())))
                : Duration.ZERO,
            kind.blocks() && step.get("automatic", Values::flag).orElse(false),
            kind.blocks()
                && step.get("undo", Values.oneOf(Undo.class)).orElse(Undo.WHEN_ENDED)
                    == Undo.WHEN_EXPIRED));
  }

  private static String argument(Action.Kind kind, String text) {
    return switch (kind) {
      case NOTIFY, TICKET -> TextTemplate.check(text, TextTemplate.STEP_NAMES);
      case BLOCK -> among("target", text, Set.of("attackers", "subject"));
      case ISOLATE, SCAN -> among("target", text, Set.of("subject"));
      case FILTER -> among("target", text, Set.of("flood"));
      case WAIT -> among("thing to wait for", text, Set.of("approval"));
    };
  }

  private String responder(String name, Action.Kind kind) {
    Map<String, Set<Action.Kind>> responders = policy.responders();
    if (responders != null && !responders.containsKey(name)) {
      throw new IllegalArgumentException(
          "the configuration has no responder "
              + Words.quoted(name)
              + (responders.isEmpty()
                  ? "; add it under \"responders\""
                  : Words.suggestion(name, responders.keySet())));
    }
    if (responders != null && !policy.allows(name, kind)) {
      throw new IllegalArgumentException(
          "the responder " + name + " cannot " + kind + "; its steps are " + responders.get(name));
    }
    return name;
  }

  private Duration length(String text) {
    Duration length = Values.duration(text);
    if (text.matches("[\\d.]+")) {
      throw new IllegalArgumentException("give a unit, as in " + text + "m or " + text + "h");
    }
    if (length.toSeconds() < 1 || length.compareTo(policy.longestBlock()) > 0) {
      throw new IllegalArgumentException(
          "expected from 1s to "
              + Effects.length(policy.longestBlock())
              + " (workflow.longest_block), not "
              + Words.quoted(text));
    }
    return length;
  }

  private String outcome(String name) {
    if (ENDINGS.contains(name)) {
      throw new IllegalArgumentException(
          Words.quoted(name)
              + " ends an incident and starts no playbook; blocks are lifted then, and a"
              + " responder's \"end\" request is sent");
    }
    return workedOut.test(name) ? name : among("outcome", name, outcomes);
  }

  private static String among(String what, String name, Set<String> known) {
    if (!known.contains(name)) {
      throw new IllegalArgumentException(
          "unknown " + what + " " + Words.quoted(name) + Words.suggestion(name, known));
    }
    return name;
  }
}
