package org.netverdict.rules.explain;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Verdict;
import org.netverdict.rules.CompiledRules;

/** Compares the verdicts that old and new rules give on the same events. */
public final class VerdictDiff {
  /** A verdict that was added (no before), removed (no after) or changed. */
  public record Change(@Nullable Verdict before, @Nullable Verdict after) {
    /** Returns the new verdict, else the old one. */
    public Verdict verdict() {
      return after != null ? after : requireNonNull(before);
    }

    public String kind() {
      return before == null ? "added" : after == null ? "removed" : "changed";
    }

    /** Says what differs, as in "severity medium -> high"; empty unless it was changed. */
    public List<String> differences() {
      List<String> differences = new ArrayList<>();
      if (before != null && after != null) {
        Map<String, Object> now = aspects(after);
        aspects(before)
            .forEach((name, value) -> {
              if (!value.equals(now.get(name))) {
                differences.add(name + " " + value + " -> " + now.get(name));
              }
            });
      }
      return differences;
    }
  }

  private final Map<List<Object>, Deque<Verdict>> onlyOld = new LinkedHashMap<>();
  private final Map<List<Object>, Deque<Verdict>> onlyNew = new LinkedHashMap<>();
  private long unchanged;

  public void addOld(Verdict verdict) {
    add(verdict, onlyOld, onlyNew);
  }

  public void addNew(Verdict verdict) {
    add(verdict, onlyNew, onlyOld);
  }

  public long unchanged() {
    return unchanged;
  }

  /**
   * Returns the changes by rule and time. Like verdicts about one subject are paired as changed.
   */
  public List<Change> changes() {
    List<Verdict> before =
        new ArrayList<>(onlyOld.values().stream().flatMap(Deque::stream).toList());
    List<Verdict> after =
        new ArrayList<>(onlyNew.values().stream().flatMap(Deque::stream).toList());
    List<Change> changes = new ArrayList<>();
    pair(
        before,
        after,
        verdict -> List.of(verdict.subject(), verdict.time(), verdict.rule()),
        changes);
    // Two rules of a site are two opinions; two of an analysis are one judgement that changed.
    pair(
        before,
        after,
        verdict ->
            List.of(
                verdict.subject(),
                verdict.time(),
                verdict.analysis(),
                verdict.analysis().equals(CompiledRules.CUSTOM) ? verdict.outcome() : ""),
        changes);
    pair(
        before,
        after,
        verdict ->
            List.of(
                verdict.subject(),
                verdict.rule(),
                verdict.outcome(),
                verdict.time().getEpochSecond() / 86_400),
        changes);
    before.forEach(verdict -> changes.add(new Change(verdict, null)));
    after.forEach(verdict -> changes.add(new Change(null, verdict)));
    changes.sort(
        Comparator.comparing((Change change) -> change.verdict().rule())
            .thenComparing(change -> change.verdict().time())
            .thenComparing(change -> change.verdict().subject()));
    return changes;
  }

  private void add(
      Verdict verdict,
      Map<List<Object>, Deque<Verdict>> own,
      Map<List<Object>, Deque<Verdict>> other) {
    List<Object> key = List.of(verdict.subject(), aspects(verdict));
    Deque<Verdict> twins = other.get(key);
    if (twins == null) {
      own.computeIfAbsent(key, _ -> new ArrayDeque<>(1)).add(verdict);
      return;
    }
    unchanged++;
    twins.remove();
    if (twins.isEmpty()) {
      other.remove(key);
    }
  }

  private static void pair(
      List<Verdict> before,
      List<Verdict> after,
      Function<Verdict, Object> likeness,
      List<Change> changes) {
    Map<Object, Deque<Verdict>> waiting = new HashMap<>();
    before.forEach(verdict ->
        waiting.computeIfAbsent(likeness.apply(verdict), _ -> new ArrayDeque<>()).add(verdict));
    Set<Verdict> paired = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Verdict verdict : after) {
      Verdict old = waiting.getOrDefault(likeness.apply(verdict), new ArrayDeque<>()).poll();
      if (old != null) {
        changes.add(new Change(old, verdict));
        paired.addAll(List.of(old, verdict));
      }
    }
    before.removeIf(paired::contains);
    after.removeIf(paired::contains);
  }

  /** What a reader sees. Versions differ by definition, and evidence holds the thresholds. */
  private static Map<String, Object> aspects(Verdict verdict) {
    Map<String, Object> aspects = new LinkedHashMap<>();
    aspects.put("outcome", verdict.outcome());
    aspects.put("severity", verdict.severity());
    aspects.put("time", verdict.time());
    aspects.put("rule", '"' + verdict.rule() + '"');
    aspects.put("message", '"' + verdict.message() + '"');
    aspects.put("advice", '"' + verdict.advice() + '"');
    return aspects;
  }
}
