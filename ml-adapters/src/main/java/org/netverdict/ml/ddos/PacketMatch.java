package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/**
 * A description of some packets to a target. An empty list matches anything.
 *
 * @param protocols empty for all but TCP, UDP and ICMP
 * @param laterFragments whether fragments with no ports match, whatever their length
 */
record PacketMatch(
    List<Integer> protocols,
    List<TcpFlagTest> flags,
    List<Integer> sourcePorts,
    List<Integer> ports,
    @Nullable Lengths lengths,
    boolean laterFragments,
    List<Address> sources) {

  /** The lengths of IP packets, headers included. */
  record Lengths(int least, int most) {
    boolean overlaps(int from, int to) {
      return least <= to && from <= most;
    }
  }

  private static final int V6_HEADER = 40;
  private static final Set<Integer> USUAL_PROTOCOLS =
      Set.of(Flow.TCP, Flow.UDP, Flow.ICMP, Flow.ICMPV6);

  PacketMatch from(Address sender) {
    return new PacketMatch(
        protocols, flags, sourcePorts, ports, lengths, laterFragments, List.of(sender));
  }

  /** Tells whether it matches a flow of the kind that its flags were chosen for. */
  boolean matches(FloodKind kind, SampledFlow flow) {
    return hasProtocol(flow.protocol())
        && (sources.isEmpty() || sources.contains(flow.source()))
        && (flags.isEmpty() || flags.containsAll(TcpFlagTest.forFlow(kind, flow.detail())))
        && ((laterFragments && flow.isLaterFragment())
            || (hasPorts(flow.sourcePort(), flow.destinationPort())
                && hasLength(flow.bytes(), flow.bytes())));
  }

  /**
   * Tells whether it would drop some packet of a usual flow. A connection is taken to have an
   * opening packet with options, and bare acknowledgements.
   */
  boolean hits(UsualFlows.Example usual) {
    if (!hasProtocol(usual.protocol()) || !sources.isEmpty()) {
      return false;
    }
    if (laterFragments && usual.sourcePort() <= 0 && usual.destinationPort() <= 0) {
      return true;
    }
    if (!hasPorts(usual.sourcePort(), usual.destinationPort())) {
      return false;
    }
    if (flags.isEmpty()) {
      return hasLength(usual.bytes() - 2, usual.bytes() + 2);
    }
    int opening = Flow.SYN | (usual.sourcePort() < usual.destinationPort() ? Flow.ACK : 0);
    return flags.stream()
        .anyMatch(test ->
            (test.matches(opening) && hasLength(48, 80))
                || (test.matches(Flow.ACK) && hasLength(40, 72)));
  }

  /** Returns it as a pcap expression, in which "and" binds no tighter than "or". */
  String pcap(boolean v4) {
    List<String> terms = new ArrayList<>();
    terms.add(flags.isEmpty() ? pcapProtocol(v4) : any(flags, test -> test.pcap(v4), !v4));
    List<String> headers = new ArrayList<>();
    if (lengths != null) {
      headers.addAll(pcapLengths(lengths, v4));
    }
    if (!sourcePorts.isEmpty()) {
      headers.add(any(sourcePorts, port -> "src port " + port, false));
    }
    if (!ports.isEmpty()) {
      headers.add(any(ports, port -> "dst port " + port, false));
    }
    if (laterFragments) {
      String first = String.join(" and ", headers);
      terms.add(
          "(%s or %s)"
              .formatted(
                  headers.size() > 1 ? "(" + first + ")" : first,
                  v4 ? "ip[6:2] & 0x1fff != 0" : "ip6[6] = 44"));
    } else {
      terms.addAll(headers);
    }
    if (!sources.isEmpty()) {
      terms.add(any(sources, source -> "src host " + source, false));
    }
    return String.join(" and ", terms);
  }

  /** Returns it as the fields of a firewall's rule. One that is left out matches anything. */
  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put(
        "protocols",
        protocols.isEmpty() ? List.of("other") : protocols.stream().map(Flow::transport).toList());
    fields.put("tcp_flags", flags.stream().map(TcpFlagTest::fields).toList());
    fields.put("source_ports", sourcePorts);
    fields.put("destination_ports", ports);
    fields.put("sources", sources);
    fields.values().removeIf(List.of()::equals);
    if (lengths != null) {
      fields.put("min_length", lengths.least());
      fields.put("max_length", lengths.most());
    }
    if (laterFragments) {
      fields.put("later_fragments", true);
    }
    return fields;
  }

  private boolean hasProtocol(int protocol) {
    return protocols.isEmpty() ? !USUAL_PROTOCOLS.contains(protocol) : protocols.contains(protocol);
  }

  private boolean hasPorts(int sourcePort, int port) {
    return (sourcePorts.isEmpty() || sourcePorts.contains(sourcePort))
        && (ports.isEmpty() || ports.contains(port));
  }

  private boolean hasLength(int from, int to) {
    return lengths == null || lengths.overlaps(from, to);
  }

  private String pcapProtocol(boolean v4) {
    if (protocols.isEmpty()) {
      return FloodKind.IP.protocolFilter(v4);
    }
    return any(
        protocols,
        protocol ->
            switch (protocol) {
              case Flow.TCP, Flow.UDP, Flow.ICMP -> Flow.transport(protocol);
              default ->
                  !v4 && protocol == Flow.ICMPV6
                      ? "icmp6"
                      : (v4 ? "ip" : "ip6") + " proto " + protocol;
            },
        false);
  }

  private static List<String> pcapLengths(Lengths lengths, boolean v4) {
    String field = v4 ? "ip[2:2]" : "ip6[4:2]";
    int header = v4 ? 0 : V6_HEADER;
    String most = field + " <= " + Math.max(0, lengths.most() - header);
    return lengths.least() <= header
        ? List.of(most)
        : List.of(field + " >= " + (lengths.least() - header), most);
  }

  private static <T> String any(List<T> values, Function<T, String> term, boolean compound) {
    if (values.size() == 1) {
      return term.apply(values.getFirst());
    }
    return values.stream()
        .map(term)
        .map(text -> compound ? "(" + text + ")" : text)
        .collect(Collectors.joining(" or ", "(", ")"));
  }
}
