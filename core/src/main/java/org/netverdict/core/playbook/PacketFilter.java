package org.netverdict.core.playbook;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Flow;

/**
 * Packets to drop, in the terms that firewalls and Flowspec share. An empty list matches anything.
 *
 * @param protocols IP protocol numbers; empty for all but TCP, UDP and ICMP
 * @param flags the packet passes any one of these tests
 * @param longest the IP packet's length, headers included; 0 for no limit on either side
 * @param laterFragments whether this matches only the fragments that follow a first one
 */
public record PacketFilter(
    Network destination,
    List<Address> sources,
    List<Integer> protocols,
    List<Integer> sourcePorts,
    List<Integer> destinationPorts,
    List<FlagTest> flags,
    int shortest,
    int longest,
    boolean laterFragments) {
  public static final List<Integer> USUAL_PROTOCOLS =
      List.of(Flow.ICMP, Flow.TCP, Flow.UDP, Flow.ICMPV6);
  private static final List<String> FLAG_NAMES = List.of("fin", "syn", "rst", "push", "ack", "urg");

  /** Matches the TCP packets that have all bits of {@code set} and none of {@code clear}. */
  public record FlagTest(int set, int clear) {}

  /**
   * Reads a flood's {@code match}. Rules can write evidence, so nothing of it is taken on trust.
   *
   * @throws IllegalArgumentException with the reason, if it does not describe packets
   */
  static List<PacketFilter> of(Verdict verdict, Network destination) {
    if (!(verdict.evidence().get("match") instanceof List<?> matches)
        || matches.isEmpty()
        || matches.size() > 16) {
      throw new IllegalArgumentException(
          "the verdict does not say which packets the flood has; that takes flow records");
    }
    List<PacketFilter> filters = new ArrayList<>();
    for (Object item : matches) {
      Map<?, ?> match = map(item);
      List<Address> sources = list(match, "sources", value -> Address.parse(value.toString()));
      List<Integer> protocols =
          List.of("other").equals(match.get("protocols"))
              ? List.of()
              : list(match, "protocols", PacketFilter::protocol);
      if (sources.stream().anyMatch(source -> source.isV4() != destination.base().isV4())
          || !match.containsKey("protocols")) {
        throw malformed();
      }
      filters.add(
          new PacketFilter(
              destination,
              sources,
              protocols,
              list(match, "source_ports", PacketFilter::number),
              list(match, "destination_ports", PacketFilter::number),
              list(
                  match,
                  "tcp_flags",
                  test -> new FlagTest(bits(map(test), "set"), bits(map(test), "clear"))),
              match.get("min_length") instanceof Number least
                  ? number(Math.min(least.longValue(), 0xffff))
                  : 0,
              match.get("max_length") instanceof Number most
                  ? number(Math.min(most.longValue(), 0xffff))
                  : 0,
              false));
      if (Boolean.TRUE.equals(match.get("later_fragments"))) {
        filters.add(
            new PacketFilter(
                destination, sources, protocols, List.of(), List.of(), List.of(), 0, 0, true));
      }
    }
    return filters.stream().distinct().toList();
  }

  /** Returns the names of the flags among these bits. */
  public static List<String> flagNames(int bits) {
    return IntStream.range(0, FLAG_NAMES.size())
        .filter(bit -> (bits >> bit & 1) != 0)
        .mapToObj(FLAG_NAMES::get)
        .toList();
  }

  private static <T> List<T> list(Map<?, ?> match, String key, Function<Object, T> parser) {
    return switch (match.get(key)) {
      case null -> List.of();
      case List<?> values when values.size() <= 32 -> values.stream().map(parser).toList();
      default -> throw malformed();
    };
  }

  private static Map<?, ?> map(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map;
    }
    throw malformed();
  }

  private static int bits(Map<?, ?> test, String key) {
    int bits = 0;
    for (int bit : list(test, key, name -> FLAG_NAMES.indexOf(name.toString()))) {
      if (bit < 0) {
        throw malformed();
      }
      bits |= 1 << bit;
    }
    return bits;
  }

  private static int protocol(Object name) {
    return number(Flow.protocol(name.toString()));
  }

  private static int number(Object value) {
    if (value instanceof Number number && number.longValue() >= 0 && number.longValue() <= 0xffff) {
      return number.intValue();
    }
    throw malformed();
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException("the verdict's \"match\" is not a description of packets");
  }
}
