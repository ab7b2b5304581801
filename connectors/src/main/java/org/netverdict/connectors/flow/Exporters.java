package org.netverdict.connectors.flow;

import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * The exporters of one input. A live input keeps them in its state. Files are read side by side, so
 * each has its own, which start from what the files opened before it had announced.
 */
final class Exporters {
  private static final int MOST_EXPORTERS = 50_000;
  private static final int BUDGET_MIB = 64;
  private static final String ANY = "*";
  private static final StoreSpec<Key, Exporter> SPEC =
      new StoreSpec<>("flow-exporters", 1, Key.class, Exporter.class);

  /** The address is empty in a file of raw datagrams. */
  record Key(String address, int version, int domain) {
    /** Returns the key of what holds for all domains of the device. No version is negative. */
    Key system() {
      return new Key(address, -version, 0);
    }
  }

  /** An exporter's name, and the sampling rate that the user set for it, or 0. */
  record Name(@Nullable Address address, String text, int override) {
    int rateOr(long announced) {
      return override > 0 ? override : (int) Math.max(1, Math.min(announced, Integer.MAX_VALUE));
    }
  }

  /**
   * A limit on memory over all exporters. It is counted afresh only when a running estimate nears
   * it.
   */
  final class Budget {
    private static final long LIMIT = (long) BUDGET_MIB << 20;

    private final ToLongFunction<Exporter> weight;
    private long counted;
    private long added = LIMIT;

    Budget(ToLongFunction<Exporter> weight) {
      this.weight = weight;
    }

    boolean admits(long bytes) {
      added += bytes;
      if (added > LIMIT / 16) {
        counted = 0;
        added = 0;
        own.forEach((key, exporter) -> counted += weight.applyAsLong(exporter));
      }
      return counted + added < LIMIT;
    }
  }

  private final Source source;
  private final Store<Key, Exporter> shared;
  private final Store<Key, Exporter> own;
  private final Budget announced = new Budget(Exporter::announcedWeight);
  private final Budget waiting = new Budget(Exporter::waitingWeight);
  private Name lastName;

  Exporters(Source source) {
    this.source = source;
    this.shared = open(source.state());
    this.own = source.live() ? shared : open(State.inMemory());
    this.lastName = name(null);
  }

  private static Store<Key, Exporter> open(State state) {
    return state.store(SPEC, MOST_EXPORTERS, (key, exporter) -> !exporter.templates.isEmpty());
  }

  Name nameOf(@Nullable Address address) {
    if (!Objects.equals(address, lastName.address())) {
      lastName = name(address);
    }
    return lastName;
  }

  private Name name(@Nullable Address address) {
    String text = address == null ? "" : address.toString();
    Map<String, Integer> rates = source.options().samplingRates();
    return new Name(address, text, rates.getOrDefault(text, rates.getOrDefault("all", 0)));
  }

  Exporter get(Key key) {
    Exporter exporter = own.get(key);
    return exporter != null ? exporter : own.edit(key, this::firstSight);
  }

  /** Returns the rates that the device has announced for all its domains, if it has. */
  @Nullable Sampling systemSampling(Key key) {
    Exporter system = own.get(key.system());
    system = system != null || source.live() ? system : shared.get(key.system());
    return system == null ? null : system.sampling;
  }

  private Exporter firstSight(Key key) {
    Exporter earlier = source.live() ? null : shared.get(key);
    if (earlier == null && !source.live()) {
      // Raw datagrams name no sender, so they belong with any capture, and any capture with them.
      earlier =
          shared.get(new Key(key.address().isEmpty() ? ANY : "", key.version(), key.domain()));
    }
    return earlier == null ? new Exporter() : earlier.successor();
  }

  /** Has the exporter saved, and known to the files that are opened later. */
  void changed(Key key, Exporter exporter) {
    shared.put(key, exporter);
    if (!source.live()) {
      shared.put(new Key(ANY, key.version(), key.domain()), exporter);
    }
  }

  void requireRoom(int bytes) {
    if (!announced.admits(bytes)) {
      throw new Damage(
          "the exporters' templates and sampling rates exceed the limit of " + BUDGET_MIB + " MiB");
    }
  }

  void hold(Exporter exporter, Exporter.DataSet set) {
    exporter.hold(set, waiting.admits(64L + set.end - set.start), source.reading());
  }

  Reading reading() {
    return source.reading();
  }
}
