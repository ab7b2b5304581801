package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * What one home host opened in the hour up to its latest flow, and what it offers.
 *
 * @param address the host's
 * @param role its role as an asset, or empty
 * @param peers the distinct addresses that it called
 * @param ports the distinct ports that it called
 * @param conversations its conversations
 * @param failedConversations those in which no attempt succeeded
 * @param mailServers the outside hosts that it called on TCP port 25, 465 or 587
 * @param failedMailServers those of them that never answered
 * @param submissionServers those that it called on 465 or 587, where a mail program logs in
 * @param bytesOutToday what it sent out of the site in those conversations that day (UTC)
 * @param usualDailyBytes the same on its second busiest of the 14 days before; 0 if none is known
 * @param services the TCP ports on which it has been seen to accept connections; at most 64
 * @param newServices those first seen in this hour, on a host known for a day or more
 * @param related the first five mail servers
 */
public record HostTraffic(
    Instant time,
    Address address,
    String role,
    int peers,
    int ports,
    int conversations,
    int failedConversations,
    int mailServers,
    int failedMailServers,
    int submissionServers,
    long bytesOutToday,
    long usualDailyBytes,
    List<Integer> services,
    List<Integer> newServices,
    List<Address> related)
    implements TrafficFinding {

  /** Returns the share of its conversations that failed. */
  public double failedShare() {
    return (double) failedConversations / Math.max(1, conversations);
  }

  @Override
  public Subject subject() {
    return Subject.of(address);
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("source", address);
    evidence.put("peers", peers);
    evidence.put("ports", ports);
    evidence.put("failed_share", failedShare());
    evidence.put("mail_servers", mailServers);
    evidence.put("failed_mail_servers", failedMailServers);
    evidence.put("submission_servers", submissionServers);
    evidence.put("bytes_out_today", bytesOutToday);
    evidence.put("usual_daily_bytes", usualDailyBytes);
    evidence.put("new_services", newServices);
    return evidence;
  }
}
