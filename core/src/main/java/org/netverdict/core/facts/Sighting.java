package org.netverdict.core.facts;

/**
 * An alert as one home host at either of its ends sees it. It names no host, so that what rules
 * make of it holds for all alike. It comes with one {@link Observation}, for the rules to fill in.
 *
 * @param kind from the table of alert kinds
 * @param weight how much the alert counts before any rule weighs it
 * @param repeats how many such alerts count as one in full
 * @param blocked whether the sensor stopped the packet
 * @param peerHome whether the other end is a home host too
 * @param missionPort whether the host's port is one of its mission ports
 * @param sent whether the host sent the packet
 * @param reply whether the packet goes from a service back to its client
 * @param peerAttacked whether the host sent the packet to one that has attacked it
 * @param peerKnown whether the host was calling the other end before any attack by it
 * @param calledPort the port on its attacker to which the host opened a connection, or -1
 * @param standing the host's state, such as "attacked"
 * @param hoursSinceAttack since anyone attacked this host, or {@link #LONG_AGO}
 * @param hostsAttacked how many hosts this one attacked in the last hour, the other end included
 * @param hostsProbed the same for probes
 * @param portState what the latest scan says of the host's port, in Nmap's word; empty if nothing
 * @param scanAgeHours how old that scan is, or {@link #LONG_AGO}
 * @param scanOutcome what the scan analysis made of it
 * @param periodic whether the alert belongs to a stream that rules have found periodic
 * @param side the end of a connection that the signature is about: "client", "server" or empty
 * @param targeted whether the sensor's rule names the host as the victim
 * @param service "dns" or "proxy" if the connection goes to such a port, else empty
 * @param role the role of the host's asset, or empty
 * @param peerRole the same for the other end
 * @param named whether the signature names a malware family
 * @param hostsAlike how many hosts of this one's /24 or /64 have raised the signature as clients
 * @param corroborated whether both an alert and a traffic verdict point to the other end
 */
public record Sighting(
    String kind,
    double weight,
    double repeats,
    boolean sent,
    boolean reply,
    boolean blocked,
    boolean peerHome,
    boolean peerAttacked,
    boolean peerKnown,
    int calledPort,
    String standing,
    int hoursSinceAttack,
    int hostsAttacked,
    int hostsProbed,
    boolean missionPort,
    String portState,
    int scanAgeHours,
    String scanOutcome,
    boolean periodic,
    String side,
    boolean targeted,
    String service,
    String role,
    String peerRole,
    boolean named,
    int hostsAlike,
    boolean corroborated) {
  /** Stands for never, and for more hours than any rule may ask about. */
  public static final int LONG_AGO = 10_000;

  /** Tells whether the host is the service's side: it got a request, or it sent the reply. */
  public boolean serving() {
    return sent == reply;
  }

  /** Tells whether the other end is a home host that only passes the traffic on. */
  public boolean viaRelay() {
    return peerHome
        && (!service.isEmpty() || peerRole.equals("proxy") || peerRole.equals("gateway"));
  }

  /** Tells whether the host is the client of a connection that leaves the site. */
  public boolean callsOut() {
    return !serving() && (!peerHome || viaRelay());
  }
}
