package org.netverdict.core.event;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring ports of one host that answered a scan in the same way.
 *
 * @param first -1 where an old Nmap folded the ports and their numbers cannot be recovered
 * @param protocol "tcp", "udp" and so on; empty if folded ports cannot be assigned one
 * @param state Nmap's word: "open", "closed", "filtered", "open|filtered" and so on
 * @param reason Nmap's word, in the singular
 * @param fromPath whether another device than the host sent the answer
 */
public record PortRange(
    String protocol,
    int first,
    int count,
    String state,
    String reason,
    Response response,
    boolean fromPath) {
  /** The NAT paper's six response classes, in the order of their numbers, and the rest. */
  public enum Response {
    OPEN,
    CLOSED,
    SILENT,
    ADMIN_PROHIBITED,
    HOST_PROHIBITED,
    HOST_UNREACHABLE,
    OTHER;

    /** Returns the paper's number for the class, and 6 for any other response. */
    @SuppressWarnings("EnumOrdinal")
    public int number() {
      return ordinal();
    }
  }

  /** Returns the numbers of the open ports, in order. */
  public static Set<Integer> open(List<PortRange> ranges) {
    Set<Integer> open = new TreeSet<>();
    ranges.stream().filter(PortRange::isOpen).flatMapToInt(PortRange::numbers).forEach(open::add);
    return open;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PortRange range
        && first == range.first
        && count == range.count
        && response == range.response
        && fromPath == range.fromPath
        && protocol.equals(range.protocol)
        && state.equals(range.state)
        && reason.equals(range.reason);
  }

  /** Mixes the numbers: a list's hash is linear, so hosts with other open ports would collide. */
  @Override
  public int hashCode() {
    long mixed = ((long) first << 32 | count) * 0x9E3779B97F4A7C15L;
    return Long.hashCode((mixed ^ mixed >>> 29) * mixed)
        + 31 * reason.hashCode()
        + protocol.hashCode();
  }

  public boolean isOpen() {
    return state.equals("open");
  }

  public IntStream numbers() {
    return first < 0 ? IntStream.empty() : IntStream.range(first, first + count);
  }

  public boolean contains(int port) {
    return first >= 0 && port >= first && port < first + count;
  }
}
