package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Subject;

/**
 * The last few seconds of the transfers between a client and a server, in one direction, beside the
 * path's healthy history. What was not measured is NaN, and every comparison with NaN is false.
 *
 * @param subject the client
 * @param time the step's
 * @param model the model that scored the windows
 * @param server the other end
 * @param upload whether the data goes to the server
 * @param cell the client's
 * @param historySeconds how much healthy transfer the path's history holds
 * @param firstTransfer whether all of that history comes from the transfer now running
 * @param voteSeconds the time that the voting windows cover
 * @param accessVotes the share of those windows that point to the access network
 * @param coreVotes the share that point to the core
 * @param serverVotes the share that point to the server
 * @param speed the throughput as a share of the usual, for the time with something to send
 * @param backlog the share of the time in which the sender had more to send
 * @param connections the number of parallel connections, as a multiple of the usual
 * @param sendQueueSize the data that waits at a download's server, as a multiple of the usual
 * @param sendQueueGrowth for how long that data would last, as a multiple of the usual
 * @param sendQueueRoundTrips the same in round trips of the path
 * @param windowLimited the share of the time in which the server's window held the client back
 * @param windowSize the server's window, or the largest that it could offer, as a share of the
 *     usual
 * @param windowUse the data in flight as a share of what the sender's windows allow
 * @param loss the share of segments sent again or arriving out of order
 * @param usualLoss the same in the path's history, if that is of a busy sender
 * @param lossBased whether the sender is known to speed up until it loses packets
 * @param cwndKnown whether the input has the sender's congestion window
 * @param rttGrowth the round trip as a multiple of the path's shortest
 * @param frameDelayGrowth the radio's frame delay as a multiple of the usual
 * @param extraDrops how many more packets a second than usual the client's interface drops
 * @param probed whether the first hop was measured, now and in the path's history
 * @param probes how many first-hop probes could show loss; infinite if a loss comes with no count
 * @param firstHopQueueMs how far the first hop's round trip is above its shortest
 * @param firstHopLoss the share of the transfer's recent probes that were lost
 * @param farQueueGrowth the wait beyond the first hop, as a multiple of the usual
 * @param standing the fault last decided for this path, or empty text
 * @param faultHours for how long that fault has stood
 * @param flooded the end of the path at which the ddos analysis sees a flood, or empty text
 * @param serverPaths the recent paths to this server
 * @param cellPaths the recent paths from this cell
 * @param evidence what a verdict carries
 */
public record PathFinding(
    Subject subject,
    Instant time,
    @Nullable ModelId model,
    Subject server,
    boolean upload,
    String cell,
    double historySeconds,
    boolean firstTransfer,
    double voteSeconds,
    double accessVotes,
    double coreVotes,
    double serverVotes,
    double speed,
    double backlog,
    double connections,
    double sendQueueSize,
    double sendQueueGrowth,
    double sendQueueRoundTrips,
    double windowLimited,
    double windowSize,
    double windowUse,
    double loss,
    double usualLoss,
    boolean lossBased,
    boolean cwndKnown,
    double rttGrowth,
    double frameDelayGrowth,
    double extraDrops,
    boolean probed,
    double probes,
    double firstHopQueueMs,
    double firstHopLoss,
    double farQueueGrowth,
    String standing,
    double faultHours,
    String flooded,
    PathGroup serverPaths,
    PathGroup cellPaths,
    Map<String, Object> evidence)
    implements Finding {
  /** Returns the share of the windows that point to any fault. */
  public double faultVotes() {
    return accessVotes + coreVotes + serverVotes;
  }

  /** Tells whether the input shows if the sender had more to send. A receiver cannot see that. */
  public boolean backlogKnown() {
    return !Double.isNaN(backlog);
  }

  /** Returns how far the share of segments sent again is above the usual; NaN from a receiver. */
  public double retransmissionRise() {
    return upload || backlogKnown() ? loss - usualLoss : Double.NaN;
  }

  /** Tells whether the input has a round trip. */
  public boolean rttKnown() {
    return !Double.isNaN(rttGrowth);
  }

  @Override
  public String key() {
    return server + (upload ? " upload" : " download");
  }

  @Override
  public List<Address> related() {
    return server.address() == null ? List.of() : List.of(server.address());
  }

  @Override
  public String analysis() {
    return "spot";
  }

  @Override
  public Cadence cadence() {
    return Cadence.CHANGE;
  }
}
