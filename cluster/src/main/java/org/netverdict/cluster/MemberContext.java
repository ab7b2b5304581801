package org.netverdict.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fault;
import org.netverdict.core.Site;
import org.netverdict.core.state.Codec;

/** What the stages on one member share with it. Thread-safe. */
final class MemberContext {
  private static final int MOST_FAULTS = 10_000;

  /** How one stage is doing. */
  record Figures(long eventTime, long late, Map<String, Long> evictions) {}

  final Site site;
  final Codec codec;
  final int partitions;
  final Map<StageProcessor, Figures> stages = new ConcurrentHashMap<>();

  /** The verdicts since the start by analysis, quiet ones apart. */
  final Map<String, Long> verdicts = new ConcurrentHashMap<>();

  private final BlockingQueue<Fault> faults = new ArrayBlockingQueue<>(MOST_FAULTS);
  private volatile @Nullable CompiledEdition compiled;

  MemberContext(Site site, Codec codec, int partitions) {
    this.site = site;
    this.codec = codec;
    this.partitions = partitions;
  }

  CompiledEdition compiled() {
    return requireNonNull(compiled);
  }

  void use(CompiledEdition next) {
    compiled = next;
  }

  /** Keeps a fault for the service to report, unless very many are waiting. */
  void report(Fault fault) {
    faults.offer(fault);
  }

  List<Fault> takeFaults() {
    List<Fault> taken = new ArrayList<>();
    faults.drainTo(taken);
    return taken;
  }
}
