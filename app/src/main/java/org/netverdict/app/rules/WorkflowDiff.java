package org.netverdict.app.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.app.config.Configuration;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.incident.Label;
import org.netverdict.core.playbook.DryRun;
import org.netverdict.core.rule.RuleSet;

/**
 * What a change of the rules means for playbooks' actions, and for incidents that people confirmed.
 */
public final class WorkflowDiff {
  private static final int MOST_SHOWN = 20;

  private final Side before;
  private final Side after;
  private final Map<Subject, List<Label>> confirmed;

  private final class Side {
    final DryRun playbooks;
    final Map<Label, Severity> found = new LinkedHashMap<>();

    Side(DryRun playbooks) {
      this.playbooks = playbooks;
    }

    void add(Verdict verdict) {
      playbooks.accept(verdict);
      for (Label label :
          verdict.closing()
              ? List.<Label>of()
              : confirmed.getOrDefault(verdict.subject(), List.of())) {
        if (label.covers(verdict)) {
          found.merge(
              label, verdict.severity(), (one, other) -> one.compareTo(other) > 0 ? one : other);
        }
      }
    }

    Set<String> actions() {
      return playbooks.actions().stream()
          .map(DryRun::describe)
          .collect(Collectors.toCollection(LinkedHashSet::new));
    }
  }

  public WorkflowDiff(Configuration configuration, RuleSet old, RuleSet fresh, List<Label> labels) {
    this.before =
        new Side(new DryRun(configuration.site(), configuration.policy(), old.playbooks()));
    this.after =
        new Side(new DryRun(configuration.site(), configuration.policy(), fresh.playbooks()));
    this.confirmed =
        labels.stream().filter(Label::confirmed).collect(Collectors.groupingBy(Label::subject));
  }

  /** Takes a verdict of the old rules, quiet or not. */
  public void addOld(Verdict verdict) {
    before.add(verdict);
  }

  public void addNew(Verdict verdict) {
    after.add(verdict);
  }

  /** Returns a line for each action that is added or removed. */
  public List<String> actions() {
    Set<String> old = before.actions();
    Set<String> fresh = after.actions();
    List<String> lines =
        Stream.concat(
                old.stream().filter(line -> !fresh.contains(line)).map(line -> "  - " + line),
                fresh.stream().filter(line -> !old.contains(line)).map(line -> "  + " + line))
            .toList();
    return lines.size() <= MOST_SHOWN
        ? lines
        : Stream.concat(
                lines.stream().limit(MOST_SHOWN),
                Stream.of("  ... and " + (lines.size() - MOST_SHOWN) + " more"))
            .toList();
  }

  /**
   * Returns a sentence for each confirmed incident that the new rules miss or take more lightly.
   */
  public List<String> losses() {
    List<String> lines = new ArrayList<>();
    before.found.forEach((label, was) -> {
      Severity is = after.found.get(label);
      if (is == null || is.compareTo(was) < 0) {
        lines.add(
            "this change would %s a confirmed incident: %s %s on %s at %s, which %s closed as resolved (%s)"
                .formatted(
                    is == null ? "lose" : "lower to " + is,
                    label.analysis(),
                    label.outcome(),
                    label.subject(),
                    label.from(),
                    label.who(),
                    label.incident()));
      }
    });
    return lines;
  }
}
