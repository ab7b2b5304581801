package org.netverdict.connectors.nmap;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Literals;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;

/** Takes in the elements of one host. Those it does not know are passed over. */
final class HostElement implements Consumer<XmlElement> {
  private final HostPorts ports;
  private @Nullable Subject address;
  private String state = "up";
  private String reason = "";
  private boolean timedOut;
  private boolean hasPorts;
  private long ended;
  private double srttMillis = Double.NaN;
  private String protocol = "";
  private int port = -1;
  private final boolean portsProbed;

  /** What is kept of a host until its run ends. */
  record Result(
      HostScan.Status status, String reason, List<PortRange> ports, HostScan.Timing timing) {}

  HostElement(ScanPlan plan) {
    this.ports = new HostPorts(plan);
    this.portsProbed = plan.probesPorts();
  }

  @Override
  public void accept(XmlElement element) {
    switch (element.name()) {
      case "host" -> {
        ended = element.number("endtime");
        timedOut = element.text("timedout").equals("true");
      }
      case "status" -> {
        state = element.text("state");
        reason = element.text("reason");
      }
      case "address" -> {
        if (address == null && !element.text("addrtype").equals("mac")) {
          // People blank addresses out with a word before they share a scan.
          String text = element.text("addr");
          address =
              text.matches("[A-Za-z][-\\w]*")
                  ? Subject.of(text)
                  : Subject.of(Literals.address(text));
        }
      }
      case "ports" -> hasPorts = true;
      case "extraports" -> ports.extraPorts(element);
      case "extrareasons" -> ports.extraReasons(element);
      case "port" -> {
        protocol = element.text("protocol");
        port = Literals.port(element.number("portid"));
      }
      case "state" -> portState(element);
      case "times" ->
          srttMillis = element.number("srtt") < 0 ? Double.NaN : element.number("srtt") / 1000.0;
      default -> {}
    }
  }

  Subject address() {
    if (address == null) {
      throw new BadRecord("the host has no IP address");
    }
    return address;
  }

  /** Returns the epoch second at which the host was done, or -1. */
  long ended() {
    return ended;
  }

  Result result() {
    return new Result(
        status(),
        reason,
        ports.ranges(),
        Double.isNaN(srttMillis) ? HostScan.Timing.NONE : HostScan.Timing.smoothed(srttMillis));
  }

  private void portState(XmlElement element) {
    // masscan lists an answer to ping as a port.
    if (port >= 0 && !protocol.equals("icmp") && !protocol.equals("arp")) {
      String sender = element.text("reason_ip");
      boolean fromPath = !sender.isEmpty() && !Subject.of(sender).equals(address);
      ports.add(protocol, port, 1, element.text("state"), element.text("reason"), fromPath);
    }
    port = -1;
  }

  private HostScan.Status status() {
    if (state.equals("down")) {
      return HostScan.Status.DOWN;
    }
    // Before 7.92 a time-out shows only in that the ports are missing.
    if (timedOut || (state.equals("up") && portsProbed && !hasPorts)) {
      return HostScan.Status.TIMED_OUT;
    }
    return state.equals("up") && !reason.equals("user-set")
        ? HostScan.Status.UP
        : HostScan.Status.ASSUMED_UP;
  }
}
