package org.netverdict.core.facts;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ModelId;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.state.Superseded;

/**
 * One terminal in one scan, measured against its own history and its cell.
 *
 * @param key tells the scans of one terminal apart
 * @param cell the terminals behind one base station or access point
 * @param model what scored the terminal
 * @param timedOut whether Nmap gave up on the host
 * @param fromTable whether this is a row of probe counts, and not a scanner's report on ports
 * @param answered whether the terminal itself answered any probe
 * @param answeredBefore whether it has a baseline from earlier scans
 * @param dScore D_s: below zero the model finds the terminal slower than usual; NaN without an RTT
 * @param dCount D_count: how many terminals of the cell have a negative D_s
 * @param terminals N: how many terminals of the cell answered
 * @param silentPorts ports or probes that should have been answered and were not
 * @param rejectedPorts ports for which a firewall sent an ICMP error
 * @param silentUdpPorts silent, which an open UDP port and one hit by the ICMP rate limit also are
 * @param closedUdpPorts UDP ports answered with "port unreachable"
 * @param doubt the delay that chance could explain, as a multiple of the terminal's own
 * @param cellDoubt the same for the cell's slow terminals together
 * @param lossy whether it lost clearly more probes than usual
 * @param cellLossy whether the cell as a whole did
 * @param earlier the outcome and severity that this scan got before a late one came, or empty text
 * @param details further evidence, which rules do not match on
 */
public record TerminalScan(
    Subject subject,
    Instant time,
    String key,
    String cell,
    @Nullable ModelId model,
    boolean answered,
    boolean answeredBefore,
    boolean timedOut,
    boolean fromTable,
    double dScore,
    int dCount,
    int terminals,
    int silentPorts,
    int rejectedPorts,
    int silentUdpPorts,
    int closedUdpPorts,
    double doubt,
    double cellDoubt,
    boolean lossy,
    boolean cellLossy,
    String earlier,
    Map<String, Object> details)
    implements Finding {

  /** The shape that release 0.1.0 stored, which knew no doubt. */
  record Version1(
      Subject subject,
      Instant time,
      String key,
      String cell,
      @Nullable ModelId model,
      boolean answered,
      boolean answeredBefore,
      boolean timedOut,
      boolean fromTable,
      double dScore,
      int dCount,
      int terminals,
      int silentPorts,
      int rejectedPorts,
      int silentUdpPorts,
      int closedUdpPorts,
      Map<String, Object> details)
      implements Fact, Superseded<TerminalScan> {
    @Override
    public Map<String, Object> evidence() {
      return details;
    }

    @Override
    public TerminalScan current() {
      return new TerminalScan(
          subject,
          time,
          key,
          cell,
          model,
          answered,
          answeredBefore,
          timedOut,
          fromTable,
          dScore,
          dCount,
          terminals,
          silentPorts,
          rejectedPorts,
          silentUdpPorts,
          closedUdpPorts,
          0,
          0,
          false,
          false,
          "",
          details);
    }
  }

  @Override
  public String analysis() {
    return "scan";
  }

  @Override
  public Cadence cadence() {
    return Cadence.EACH;
  }

  @Override
  public boolean wasGiven(String outcome, Severity level) {
    return !earlier.isEmpty() && earlier.equals(outcome + " " + level);
  }

  @Override
  public Map<String, Object> evidence() {
    Map<String, Object> evidence = new LinkedHashMap<>();
    evidence.put("cell", cell);
    evidence.put("d_score", dScore);
    evidence.put("d_count", dCount);
    evidence.put("terminals", terminals);
    evidence.put("answered", answered);
    evidence.put("silent_ports", silentPorts);
    evidence.put("rejected_ports", rejectedPorts);
    evidence.put("silent_udp_ports", silentUdpPorts);
    evidence.putAll(details);
    return evidence;
  }
}
