package org.netverdict.connectors.nmap;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LineDecoder;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.format.Source;

/** Gathers a packet trace into one scan for each target, with real round-trip times. */
final class TraceDecoder extends LineDecoder {
  private static final Pattern START =
      Pattern.compile("Starting N(map|ping) .* at (\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d) ?(\\S*) *");
  private static final Pattern PLAIN_ZONE = Pattern.compile("UTC|GMT|[-+]\\d\\d(?:\\d\\d)?");
  private static final int MOST_REMEMBERED = 1_000_000;
  private static final int HOST_WEIGHT = 4;

  static final class Run {
    final Map<String, TracedHost> hosts = new LinkedHashMap<>();
    @Nullable Instant started;
    boolean nping;
    double seconds;
    int remembered;
  }

  private final Run run;
  private final Times times;
  private boolean anyPacket;
  private boolean anyReport;

  TraceDecoder(Source source) {
    super(source);
    run = Remembered.of(source, "trace", Run.class, Run::new);
    times = new Times(source);
  }

  @Override
  protected void line(Line copied, Consumer<Event> events) {
    Line line = copied.undecorated();
    if (TracedPacket.isOne(line)) {
      anyPacket = true;
      TracedPacket packet = TracedPacket.parse(line.text().strip());
      if (packet != null) {
        take(packet, line, events);
      }
    } else if (line.startsWith("Starting N")) {
      release(false, line.received(), events);
      begin(line);
    } else if (line.startsWith("Nmap done") || line.startsWith("Nping done")) {
      release(true, line.received(), events);
    } else {
      anyReport |= line.startsWith("Nmap scan report") || line.startsWith("# Nmap ");
      source.reading().skip("console line", 1);
    }
  }

  @Override
  public void finish(Consumer<Event> events) {
    release(false, source.modified(), events);
    if (anyReport && !anyPacket) {
      throw new UserError(
          source.name()
              + ": this is Nmap's plain or grepable report, which lacks reasons and times; write"
              + " XML with nmap -oX FILE");
    }
  }

  private void begin(Line line) {
    Matcher start = START.matcher(line.text());
    if (start.matches()) {
      run.nping = start.group(1).equals("ping");
      // A name such as CST stands for several zones, so the user's setting decides.
      String zone = PLAIN_ZONE.matcher(start.group(3)).matches() ? " " + start.group(3) : "";
      run.started = times.parse(start.group(2) + zone, line.received());
    }
  }

  private void take(TracedPacket packet, Line line, Consumer<Event> events) {
    run.seconds = Math.max(run.seconds, packet.seconds());
    TracedHost host = run.hosts.get(packet.target());
    if (host == null && packet.sent()) {
      host = new TracedHost();
      run.hosts.put(packet.target(), host);
      run.remembered += HOST_WEIGHT;
    }
    if (host == null) {
      return;
    }
    run.remembered -= host.weight();
    if (packet.sent()) {
      host.probe(packet, run.nping);
    } else {
      host.reply(packet);
    }
    run.remembered += host.weight();
    if (run.remembered > MOST_REMEMBERED) {
      release(false, line.received(), events);
      throw new UserError(
          source.name()
              + ":"
              + line.number()
              + ": the trace has more than the limit of "
              + Words.number(MOST_REMEMBERED)
              + " hosts, ports and probes to remember; read the scan's XML instead");
    }
  }

  private void release(boolean finished, Instant received, Consumer<Event> events) {
    if (!run.hosts.isEmpty()) {
      if (run.started == null) {
        source.reading().assume("a trace has no \"Starting\" line, and is dated by its file");
      }
      Instant time =
          run.started == null ? received : run.started.plusMillis(Math.round(run.seconds * 1000));
      String id = Fingerprint.of("trace", time, run.hosts.keySet());
      HostScan.Scope scope = new HostScan.Scope("", -1, -1, -1, finished);
      run.hosts.forEach((address, host) -> events.accept(host.scan(time, id, address, scope)));
    }
    run.hosts.clear();
    run.started = null;
    run.seconds = 0;
    run.remembered = 0;
  }
}
