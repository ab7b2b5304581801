package org.netverdict.connectors.snort;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Literals;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;

/** The two ends of an alert, as in {@code 10.0.0.1:80 -> 10.0.0.2:1035}. */
record Endpoints(
    @Nullable Address source, int sourcePort, @Nullable Address destination, int destinationPort) {
  static final Endpoints NONE = new Endpoints(null, -1, null, -1);

  /**
   * Reads both ends. IPv6 has no brackets, so the caller says whether to expect ports; the other
   * reading is taken only where the expected one gives no addresses.
   */
  static Endpoints parse(byte[] bytes, int from, int to, boolean expectPorts) {
    int arrow = Bytes.find(bytes, from, to, '>');
    if (arrow < to && arrow > from && bytes[arrow - 1] == '-') {
      int sourceFrom = Bytes.skipBlanks(bytes, from, arrow);
      int sourceTo = Bytes.trimEnd(bytes, sourceFrom, arrow - 1);
      int destinationFrom = Bytes.skipBlanks(bytes, arrow + 1, to);
      if (sourceFrom >= sourceTo && destinationFrom == to) {
        return NONE;
      }
      Endpoints ends = read(bytes, sourceFrom, sourceTo, destinationFrom, to, expectPorts);
      if (ends == null) {
        ends = read(bytes, sourceFrom, sourceTo, destinationFrom, to, !expectPorts);
      }
      if (ends != null) {
        return ends;
      }
    }
    throw BadRecord.not(
        "a pair of addresses such as 10.0.0.1:1035 -> 10.0.0.2:80",
        Bytes.text(bytes, from, to).strip());
  }

  IdsAlert alert(Instant time, Heading heading, String transport) {
    boolean ports = Literals.hasPorts(transport);
    return new IdsAlert(
        time,
        heading.signature(),
        source,
        ports ? sourcePort : -1,
        destination,
        ports ? destinationPort : -1,
        transport,
        heading.action(),
        heading.blocked(),
        "");
  }

  private static @Nullable Endpoints read(
      byte[] bytes, int sourceFrom, int sourceTo, int destinationFrom, int to, boolean ports) {
    int sourceEnd = ports ? Bytes.findLast(bytes, sourceFrom, sourceTo, ':') : sourceTo;
    int destinationEnd = ports ? Bytes.findLast(bytes, destinationFrom, to, ':') : to;
    if (sourceEnd < 0 || destinationEnd < 0) {
      return null;
    }
    long sourcePort = Bytes.number(bytes, sourceEnd + 1, sourceTo);
    long destinationPort = Bytes.number(bytes, destinationEnd + 1, to);
    if (ports && ((sourcePort | destinationPort) & ~0xffffL) != 0) {
      return null;
    }
    Address source = address(bytes, sourceFrom, sourceEnd);
    Address destination = address(bytes, destinationFrom, destinationEnd);
    return source == null || destination == null
        ? null
        : new Endpoints(source, (int) sourcePort, destination, (int) destinationPort);
  }

  private static @Nullable Address address(byte[] bytes, int from, int to) {
    int bracket = to - from > 2 && bytes[from] == '[' && bytes[to - 1] == ']' ? 1 : 0;
    return Address.tryParse(bytes, from + bracket, to - bracket);
  }
}
