package org.netverdict.cluster;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.HostCleared;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Tick;
import org.netverdict.core.event.TroubleReport;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.Spool;
import org.netverdict.core.state.State;

/**
 * Takes a member's merged events, folds the flows among them, and packs the rest for their
 * partitions. The parcels are committed with the inputs' places and only then sent, so a crash
 * neither loses nor repeats an event. For the service's thread.
 */
public final class Collector {
  private static final Duration BETWEEN_SHIPMENTS = Duration.ofMillis(200);
  private static final Duration LIVE = Duration.ofSeconds(5);
  private static final long MOST_SHIPMENTS = 200_000;

  /** The place of the last event. */
  static final class Position {
    long place = Places.NONE;
  }

  private final Site site;
  private final Partitioner partitioner;
  private final Spool<Shipment> spool;
  private final Runnable onCommit;
  private final Position position;
  private final Pipeline edge;
  private final ParcelWriter[] writers;
  private final long sender = new SecureRandom().nextLong();
  private List<Shipment.Parcel> sealed = new ArrayList<>();
  private long parcels;
  private boolean paused;
  private boolean changed;
  private long shippedPlace = Places.NONE;
  private long shippedAt = System.nanoTime();

  Collector(
      MemberContext member, State state, RuleSet rules, Spool<Shipment> spool, Runnable onCommit) {
    this.site = member.site;
    this.partitioner = new Partitioner(site, member.partitions);
    this.spool = spool;
    this.onCommit = onCommit;
    this.position = state.single("position", 1, Position.class, Position::new);
    this.writers = new ParcelWriter[member.partitions];
    Arrays.setAll(writers, partition -> new ParcelWriter(member.codec));
    Share share = new Share(Share.Stage.EDGE, (int) sender, subject -> false, this::route);
    this.edge = new Pipeline(site, state.scope("edge"), rules, Map.of(), share);
  }

  /** Takes events in time order. The results are the chart points of flows, and faults. */
  public Results accept(List<? extends Event> events) {
    Results results = Results.empty();
    for (Event event : events) {
      long start = Places.of(event.time());
      // The site-wide stage reports the other kinds, which it sees.
      if ((event instanceof FlowBatch || event instanceof CountSample)
          && position.place != Places.NONE
          && Places.second(position.place) - Places.second(start) > Step.HORIZON_SECONDS) {
        route(TroubleReport.tooLate(event, Places.time(position.place)));
      }
      if (event instanceof FlowBatch) {
        results.add(edge.accept(List.of(event)));
      } else if (start > position.place) {
        results.add(edge.accept(List.of(new Tick(event.time()))));
      }
      position.place = Math.max(position.place, start);
      if (!(event instanceof FlowBatch || event instanceof Tick)) {
        route(event);
      }
      changed = true;
      paused = false;
    }
    return results;
  }

  /** Has the open second judged, once all other collectors have paused too. */
  public Results settle() {
    Results results = edge.settle();
    changed |= !paused && position.place != Places.NONE;
    paused = true;
    return results;
  }

  /** Tells whether a shipment now would let the workers go on. */
  public boolean isDue() {
    return changed
        && (paused
            || !sealed.isEmpty()
            || Places.second(position.place) > Places.second(shippedPlace))
        && System.nanoTime() - shippedAt >= BETWEEN_SHIPMENTS.toNanos();
  }

  /** Puts what was accepted into the spool. Every partition gets a parcel, to know the time. */
  public void flush(boolean drained) {
    spool.removeUsedItems();
    if (changed) {
      boolean live = Places.time(position.place).isAfter(Instant.now().minus(LIVE));
      ParcelHeader.Readiness going =
          live || !drained ? ParcelHeader.Readiness.AWAITED : ParcelHeader.Readiness.LOOSE;
      for (int partition = 0; partition < writers.length; partition++) {
        seal(partition, paused ? ParcelHeader.Readiness.PAUSED : going);
      }
      spool.add(new Shipment(sealed));
      sealed = new ArrayList<>();
      changed = false;
      shippedPlace = position.place;
      shippedAt = System.nanoTime();
    }
  }

  public void committed() {
    spool.committed();
    onCommit.run();
  }

  public boolean isFull() {
    return spool.size() >= MOST_SHIPMENTS;
  }

  /** Swaps the thresholds that say which flows are worth folding. */
  public void use(RuleSet rules) {
    edge.use(rules);
  }

  public Optional<Instant> time() {
    return edge.time();
  }

  private void route(Event event) {
    position.place = Math.max(position.place, Places.of(event.time())) + 1;
    int any = Math.floorMod(position.place, writers.length);
    switch (event) {
      case IdsAlert alert -> {
        int attacked = ofHome(alert.destination());
        int attacking = ofHome(alert.source());
        int first = attacked >= 0 ? attacked : attacking >= 0 ? attacking : any;
        add(first, event, true);
        if (attacking >= 0 && attacking != first) {
          add(attacking, event, false);
        }
      }
      case HostScan _ -> {
        for (int partition = 0; partition < writers.length; partition++) {
          add(partition, event, partition == any);
        }
      }
      case Note note -> add(partitioner.of(note.subject()), event, false);
      case CountSample row -> add(partitioner.of(row.host()), event, false);
      case HostCleared order -> add(partitioner.of(order.address()), event, true);
      default -> add(any, event, true);
    }
  }

  private int ofHome(@Nullable Address address) {
    return address != null && site.isHome(address) ? partitioner.of(address) : -1;
  }

  private void add(int partition, Event event, boolean forSite) {
    writers[partition].add(position.place, event, forSite);
    if (writers[partition].isFull()) {
      seal(partition, ParcelHeader.Readiness.AWAITED);
    }
  }

  private void seal(int partition, ParcelHeader.Readiness readiness) {
    ParcelHeader label = new ParcelHeader(sender, parcels++, position.place, readiness);
    sealed.add(new Shipment.Parcel(partition, writers[partition].seal(label)));
  }
}
