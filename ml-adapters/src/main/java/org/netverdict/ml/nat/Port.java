package org.netverdict.ml.nat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.netverdict.core.event.PortRange;

/** A port of Nmap's fast scan, whose responses are the NAT models' features. */
public record Port(String protocol, int number) {
  private static final String TCP =
      "7 9 13 21 22 23 25 26 37 53 79 80 81 88 106 110 111 113 119 135 139 143 144 179 199 389 427"
          + " 443 444 445 465 513 514 515 543 544 548 554 587 631 646 873 990 993 995 1025 1026"
          + " 1027 1028 1029 1110 1433 1720 1723 1755 1900 2000 2001 2049 2121 2717 3000 3128 3306"
          + " 3389 3986 4899 5000 5009 5051 5060 5101 5190 5357 5432 5631 5666 5800 5900 6000 6001"
          + " 6646 7070 8000 8008 8009 8080 8081 8443 8888 9100 9999 10000 32768 49152 49153 49154"
          + " 49155 49156 49157";
  private static final String UDP =
      "7 9 17 19 49 53 67 68 69 80 88 111 120 123 135 136 137 138 139 158 161 162 177 427 443 445"
          + " 497 500 514 515 518 520 593 623 626 631 996 997 998 999 1022 1023 1025 1026 1027 1028"
          + " 1029 1030 1433 1434 1645 1646 1701 1718 1719 1812 1813 1900 2000 2048 2049 2222 2223"
          + " 3283 3456 3703 4444 4500 5000 5060 5353 5632 9200 10000 17185 20031 30718 31337 32768"
          + " 32769 32771 32815 33281 49152 49153 49154 49156 49181 49182 49185 49186 49188 49190"
          + " 49191 49192 49193 49194 49200 49201 65024";

  /** The 100 TCP ports and then the 100 UDP ports, each in ascending order. */
  public static final List<Port> ALL = Stream.concat(parse("tcp", TCP), parse("udp", UDP)).toList();

  private static final Map<String, int[]> NUMBERS =
      Map.of(
          "tcp",
          parse("tcp", TCP).mapToInt(Port::number).toArray(),
          "udp",
          parse("udp", UDP).mapToInt(Port::number).toArray());

  /** Writes the mark at the places in {@link #ALL} of the ports within a range. */
  static void mark(PortRange range, char mark, char[] places) {
    int[] numbers = NUMBERS.get(range.protocol());
    if (numbers == null || range.first() < 0) {
      return;
    }
    int offset = range.protocol().equals("tcp") ? 0 : ALL.size() - numbers.length;
    Arrays.fill(
        places,
        offset + firstFrom(numbers, range.first()),
        offset + firstFrom(numbers, range.first() + range.count()),
        mark);
  }

  public boolean isTcp() {
    return protocol.equals("tcp");
  }

  @Override
  public String toString() {
    return protocol + "/" + number;
  }

  private static int firstFrom(int[] numbers, int least) {
    int found = Arrays.binarySearch(numbers, least);
    return found >= 0 ? found : -found - 1;
  }

  private static Stream<Port> parse(String protocol, String numbers) {
    return Stream.of(numbers.split(" ", -1))
        .map(number -> new Port(protocol, Integer.parseInt(number)));
  }
}
