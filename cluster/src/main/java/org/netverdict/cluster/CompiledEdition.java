package org.netverdict.cluster;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.netverdict.core.rule.RuleSet;

/** An edition, checked and compiled on this member. Thread-safe. */
public final class CompiledEdition {
  private final String edition;
  private final String version;
  private final Map<String, Path> models;
  private final Supplier<RuleSet> compile;
  private final Queue<RuleSet> spare = new ConcurrentLinkedQueue<>();
  private final Map<Thread, RuleSet> byThread = Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * Compiles the rules for so many threads, so that none has to wait for that.
   *
   * @param models files whose names change with their contents
   */
  public CompiledEdition(
      Edition edition,
      String version,
      Map<String, Path> models,
      Supplier<RuleSet> compile,
      int threads) {
    this.edition = edition.fingerprint();
    this.models = Map.copyOf(models);
    this.compile = compile;
    this.version = version;
    Stream.generate(compile).limit(threads).forEach(spare::add);
  }

  /** Returns the calling thread's own copy. */
  RuleSet rules() {
    return byThread.computeIfAbsent(
        Thread.currentThread(), thread -> Objects.requireNonNullElseGet(spare.poll(), compile));
  }

  String edition() {
    return edition;
  }

  String version() {
    return version;
  }

  Map<String, Path> models() {
    return models;
  }
}
