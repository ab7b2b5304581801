package org.netverdict.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.rules.cases.CaseRunner;
import org.netverdict.rules.engine.DroolsCompiler;

/**
 * The rules of a running service. When the site's folder changes, it is checked and its tests are
 * run; only a set that passes is handed over, loaded and ready.
 */
public final class LiveRules implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration STATUS_EVERY = Duration.ofSeconds(1);

  private final RuleCompiler compiler;
  private final @Nullable Path folder;
  private final Map<String, String> overrides;
  private final Map<String, Path> models;
  private final RuleHistory history;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile CompiledRules current;
  private volatile RuleFiles files;
  private final List<CompiledRules> copies = new ArrayList<>();
  private Map<String, String> earlierCounts;
  private Map<String, String> written = Map.of();

  /** The watcher may outlive {@link #close}, but writes nothing after it. */
  private final Object folderLock = new Object();

  private boolean folderClosed;
  private String stamp;
  private volatile @Nullable String refusal;
  private @Nullable Thread watcher;

  /**
   * Loads the folder, if the site has one. If it is bad, the last good set is taken and the failure
   * is reported once watching starts; lacking one, this throws {@link UserError}.
   */
  public LiveRules(
      RuleCompiler compiler,
      @Nullable Path folder,
      Map<String, String> overrides,
      Map<String, Path> models,
      Path stateFolder) {
    this.compiler = compiler;
    this.folder = folder;
    this.overrides = overrides;
    this.models = models;
    this.history = new RuleHistory(stateFolder);
    this.earlierCounts = history.status();
    this.stamp = stamp();
    RuleFiles chosen;
    CompiledRules rules;
    try {
      chosen = read();
      rules = admit(chosen);
    } catch (UserError e) {
      refusal = e.getMessage();
      chosen = RuleFiles.read(history.lastGood().orElseThrow(() -> e));
      try {
        rules = compiler.compileFiles(chosen, overrides).loaded();
      } catch (UserError alsoBad) {
        e.addSuppressed(alsoBad);
        throw e;
      }
    }
    files = chosen;
    current = rules;
    try {
      history.keep(files);
    } catch (IOException e) {
      throw UserError.cannot("keep the rules in " + stateFolder, e);
    }
  }

  /** Returns the set that last passed. Any thread may ask. */
  public RuleSet current() {
    return current;
  }

  /** Returns the files of the set that last passed. Any thread may ask. */
  public RuleFiles files() {
    return files;
  }

  /**
   * Compiles a set that has passed here or on another member of a cluster, for one more thread, and
   * counts its hits with the others. Any thread may call it.
   */
  public RuleSet copy(RuleFiles passed, Map<String, String> withOverrides) {
    CompiledRules copy = compiler.compileFiles(passed, withOverrides).loaded();
    synchronized (copies) {
      if (!copies.isEmpty() && !copies.get(0).version().equals(copy.version())) {
        copies.forEach(this::retire);
        copies.clear();
      }
      copies.add(copy);
    }
    return copy;
  }

  /**
   * Starts a thread that calls one of the two after each change, with the new set or the reason.
   */
  public void watch(Consumer<RuleSet> swapped, Consumer<String> refused) {
    Thread thread = new Thread(() -> poll(swapped, refused), "rule-watcher");
    thread.setDaemon(true);
    thread.start();
    watcher = thread;
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      if (watcher != null) {
        watcher.join(STATUS_EVERY.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (folderLock) {
      if (watcher != null) {
        writeStatus();
      }
      folderClosed = true;
    }
  }

  private void poll(Consumer<RuleSet> swapped, Consumer<String> refused) {
    Optional.ofNullable(refusal).ifPresent(refused);
    if (folder != null) {
      DroolsCompiler.warmUp(current.book().vocabulary());
    }
    String seen = stamp;
    long reported = System.nanoTime() - STATUS_EVERY.toNanos();
    try {
      while (!closed.await(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
        String now = stamp();
        // Only a folder that has come to rest is read: an editor first empties a file, then fills
        // it.
        if (now.equals(seen) && !now.equals(stamp)) {
          reload(now, swapped, refused);
        }
        seen = now;
        if (System.nanoTime() - reported >= STATUS_EVERY.toNanos()) {
          reported = System.nanoTime();
          writeStatus();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void reload(String now, Consumer<RuleSet> swapped, Consumer<String> refused) {
    try {
      RuleFiles changed = read();
      if (!stamp().equals(now)) {
        return;
      }
      stamp = now;
      if (refusal != null || !changed.fingerprint().equals(files.fingerprint())) {
        CompiledRules rules = admit(changed);
        synchronized (folderLock) {
          if (folderClosed) {
            return;
          }
          history.keep(changed);
        }
        retire(current);
        files = changed;
        current = rules;
        refusal = null;
        swapped.accept(rules);
      }
    } catch (IOException | RuntimeException e) {
      stamp = now;
      refusal = e instanceof UserError ? String.valueOf(e.getMessage()) : e.toString();
      refused.accept(refusal);
    }
  }

  private void retire(CompiledRules rules) {
    synchronized (copies) {
      earlierCounts = RuleHistory.add(earlierCounts, List.of(rules));
    }
  }

  private RuleFiles read() {
    return folder == null ? RuleFiles.NONE : RuleFiles.read(folder);
  }

  private String stamp() {
    return folder == null ? "" : RuleFiles.stamp(folder);
  }

  private CompiledRules admit(RuleFiles candidate) {
    CaseRunner cases = new CaseRunner(compiler, candidate, overrides, models);
    Problems problems = new Problems();
    for (CaseRunner.Result result : cases.run(candidate, name -> true)) {
      result
          .failures()
          .forEach(
              failure -> problems.add("", failure + " (test " + Words.quoted(result.name()) + ")"));
    }
    problems.throwIfAny();
    cases.rules().resetCounts();
    return cases.rules().loaded();
  }

  /** The counts are for people to read, so failing to write them only puts that off. */
  private void writeStatus() {
    Map<String, String> status;
    synchronized (copies) {
      status = RuleHistory.add(earlierCounts, copies.isEmpty() ? List.of(current) : copies);
    }
    status.put("refused", Objects.toString(refusal, ""));
    synchronized (folderLock) {
      try {
        if (!folderClosed && !status.equals(written)) {
          history.writeStatus(status);
          written = status;
        }
      } catch (IOException _) {
        written = Map.of();
      }
    }
  }
}
