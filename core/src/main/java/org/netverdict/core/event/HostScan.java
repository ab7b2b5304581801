package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.netverdict.core.Subject;

/**
 * One host in one scan. All hosts of a run carry the time at which the run finished, so that they
 * meet in one step and can be compared.
 *
 * @param run the same for all hosts of a run, and made from its content, not from a file's name
 * @param cell as a table gives it; empty if the site's cells decide
 * @param statusReason Nmap's word, such as "arp-response" or "user-set"
 * @param techniques Nmap's scan types, such as "syn", "connect" and "udp", or "masscan"
 * @param complete false if silent or closed ports may be missing, as with masscan or {@code --open}
 * @param label for training and evaluation only; usually empty
 */
public record HostScan(
    Instant time,
    String run,
    Subject host,
    String cell,
    Status status,
    String statusReason,
    Set<String> techniques,
    List<PortRange> ports,
    boolean complete,
    Timing timing,
    String label,
    Scope scope)
    implements Event {
  /** The technique of the few probes that walk the NAT tree, too few to judge a scan by. */
  public static final String TREE_WALK = "dt-fs";

  /** Makes a scan that says nothing about the rest of its run, as a table's row does. */
  public HostScan(
      Instant time,
      String run,
      Subject host,
      String cell,
      Status status,
      String statusReason,
      Set<String> techniques,
      List<PortRange> ports,
      boolean complete,
      Timing timing,
      String label) {
    this(
        time,
        run,
        host,
        cell,
        status,
        statusReason,
        techniques,
        ports,
        complete,
        timing,
        label,
        Scope.UNKNOWN);
  }

  /**
   * What a whole run covered. Without {@code -v} Nmap only counts the hosts that are down.
   *
   * @param arguments the scanner's command line, or empty
   * @param up the scanner's own count, or -1; the same for {@code down} and {@code total}
   * @param finished false if the run was cut short or failed
   */
  public record Scope(String arguments, int up, int down, int total, boolean finished) {
    public static final Scope UNKNOWN = new Scope("", -1, -1, -1, true);
  }

  /** What the scanner says of the host. */
  public enum Status {
    UP,
    DOWN,
    /** Host discovery was skipped, so only the ports can show whether anything is there. */
    ASSUMED_UP,
    TIMED_OUT
  }

  /**
   * Round-trip times. What was not measured is NaN, or -1 for a count.
   *
   * @param meanMs the mean, or Nmap's smoothed RTT
   * @param jitter the variance in ms², from per-probe times only
   */
  public record Timing(
      double meanMs, double minMs, double maxMs, double jitter, int sent, int answered) {
    public static final Timing NONE = smoothed(Double.NaN);

    public static Timing smoothed(double milliseconds) {
      return new Timing(milliseconds, Double.NaN, Double.NaN, Double.NaN, -1, -1);
    }
  }

  @Override
  public Event shifted(Duration by) {
    return new HostScan(
        time.plus(by),
        run,
        host,
        cell,
        status,
        statusReason,
        techniques,
        ports,
        complete,
        timing,
        label,
        scope);
  }

  /** Returns this scan with other times and another label, for training and evaluation. */
  public HostScan with(Timing newTiming, String newLabel) {
    return new HostScan(
        time,
        run,
        host,
        cell,
        status,
        statusReason,
        techniques,
        ports,
        complete,
        newTiming,
        newLabel,
        scope);
  }

  @Override
  public String kind() {
    return "scan";
  }

  @Override
  public void describe(int record, Fields fields) {
    Map<String, Integer> byState = new TreeMap<>();
    ports.forEach(range -> byState.merge(range.state(), range.count(), Integer::sum));
    fields.put("host.ip", host.address() == null ? null : List.of(host.address()));
    fields.put("host.name", host.name());
    fields.put("netverdict.scan.run", run);
    fields.put("netverdict.scan.cell", cell);
    fields.put("netverdict.scan.status", status.name().toLowerCase(Locale.ROOT));
    fields.put("netverdict.scan.interrupted", scope.finished() ? null : true);
    fields.put("netverdict.scan.ports", byState);
    fields.put("netverdict.scan.srtt_ms", timing.meanMs());
    fields.put("netverdict.scan.min_rtt_ms", timing.minMs());
    fields.put("netverdict.scan.max_rtt_ms", timing.maxMs());
    fields.put("netverdict.scan.jitter", timing.jitter());
    fields.putIfKnown("netverdict.scan.sent", timing.sent());
    fields.putIfKnown("netverdict.scan.answered", timing.answered());
    fields.put("netverdict.label", label);
  }
}
