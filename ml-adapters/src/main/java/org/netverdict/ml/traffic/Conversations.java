package org.netverdict.ml.traffic;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Flow;
import org.netverdict.core.facts.Conversation;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.ThreatContact;

/** Makes the facts of single conversations. */
final class Conversations {
  /** Past this many in a second, a caller's small changes wait for its next review. */
  private static final int SMALL_CHANGES_A_SECOND = 500;

  private final Site site;
  private final Popularity popularity;
  private long second;
  private int smallChanges;

  Conversations(Site site, Popularity popularity) {
    this.site = site;
    this.popularity = popularity;
  }

  /** Gives those that have grown much and, if asked, the other changed ones. */
  void measure(Caller caller, boolean all, Step step, Consumer<Fact> findings) {
    ConversationTable table = caller.table;
    for (int row : caller.takePending()) {
      show(caller, row, step, findings);
    }
    if (second != step.second()) {
      second = step.second();
      smallChanges = 0;
    }
    if (all && caller.hasChangedRows && (step.isLast() || smallChanges < SMALL_CHANGES_A_SECOND)) {
      caller.hasChangedRows = false;
      for (int row = 0; row < table.size(); row++) {
        if (table.has(row, ConversationTable.CHANGED)) {
          smallChanges++;
          show(caller, row, step, findings);
        }
      }
    }
  }

  private void show(Caller caller, int row, Step step, Consumer<Fact> findings) {
    caller.table.shown(row);
    if (caller.table.has(row, ConversationTable.LISTED)) {
      contact(caller, row, step, findings);
    }
    Conversation conversation = describe(caller, row, step);
    if (step.rules().wants(conversation)) {
      findings.accept(conversation);
    }
  }

  private void contact(Caller caller, int row, Step step, Consumer<Fact> findings) {
    ConversationTable table = caller.table;
    Address host = caller.home ? caller.address() : table.destination(row);
    Address peer = caller.home ? table.destination(row) : caller.address();
    String list = step.rules().threats().listing(peer);
    // Packets that only look like replies, as backscatter and reflection do, are no call.
    boolean outbound = caller.home && table.has(row, ConversationTable.CALLED);
    if (list != null) {
      findings.accept(
          new ThreatContact(
              caller.stamp(step),
              host,
              site.roleOf(host),
              peer,
              list,
              outbound,
              table.has(row, ConversationTable.ANSWERED),
              table.port(row),
              Flow.transport(table.protocol(row)),
              List.of()));
    }
  }

  private Conversation describe(Caller caller, int row, Step step) {
    popularity.refresh(step.second());
    ConversationTable table = caller.table;
    Address address = caller.address();
    Address destination = table.destination(row);
    Asset asset = site.assets().get(address);
    Connections connections = table.connections(row);
    Connections.Timing timing =
        connections == null ? Connections.Timing.NONE : connections.timing();
    int itself = caller.home ? 1 : 0;
    int firstDay = (int) (table.first(row) / HostHistory.DAY_MILLIS);
    return new Conversation(
        caller.stamp(step),
        address,
        destination,
        table.port(row),
        Ports.isService(table.port(row)),
        Flow.transport(table.protocol(row)),
        caller.home,
        table.has(row, ConversationTable.TO_HOME),
        site.roleOf(address),
        (asset == null ? Severity.MEDIUM : asset.criticality()).toString(),
        table.has(row, ConversationTable.SAMPLED),
        Instant.ofEpochMilli(table.first(row)),
        Instant.ofEpochMilli(table.last(row)),
        table.connectionCount(row),
        table.failureCount(row),
        table.bytesOut(row),
        table.bytesIn(row),
        table.packets(row),
        table.bytesLastHour(row, true),
        table.bytesLastHour(row, false),
        connections == null
            ? (table.last(row) - table.first(row)) / 1e3
            : connections.meanSeconds(),
        connections == null ? 0 : connections.perMinute(),
        timing.intervalSeconds(),
        timing.regularity(),
        Math.max(itself, popularity.hostsCalling(destination)),
        Math.max(itself, popularity.hostsCallingNetwork(destination)),
        caller.outsidePeers,
        caller.home ? caller.history().usualBefore(firstDay) : 0);
  }
}
