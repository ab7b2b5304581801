package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;

/**
 * Flows or an alert between a home host and an address in a file under {@code lists/threats/}.
 *
 * @param address the home host, which is the subject
 * @param role its role as an asset, or empty
 * @param peer the listed address
 * @param list the file's name
 * @param outbound whether the home host opened the connection
 * @param answered whether flows show that the call was answered
 * @param port the port that was called, or -1
 * @param transport such as "tcp"
 * @param signatures that of the alert; empty for flows
 */
public record ThreatContact(
    Instant time,
    Address address,
    String role,
    Address peer,
    String list,
    boolean outbound,
    boolean answered,
    int port,
    String transport,
    List<Signature> signatures)
    implements TrafficFinding {

  /** Tells whether it comes of an alert. */
  public boolean alerted() {
    return !signatures.isEmpty();
  }

  @Override
  public Subject subject() {
    return Subject.of(address);
  }

  /** Listed addresses call every public server, so those calls are one incident for each host. */
  @Override
  public String key() {
    return outbound ? "listed " + peer : "listed";
  }

  @Override
  public List<Address> related() {
    return List.of(peer);
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("source", outbound ? address : peer);
    evidence.put("destination", outbound ? peer : address);
    if (port >= 0) {
      evidence.put("destination_port", port);
    }
    evidence.put("transport", transport);
    evidence.put("list", list);
    signatures.forEach(signature -> evidence.put("signature", signature.title()));
    return evidence;
  }
}
