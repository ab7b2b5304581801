package org.netverdict.connectors.text;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;

/** The values that all text formats spell alike. A wrong one throws {@link BadRecord}. */
public final class Literals {
  private static final String TCP_FLAGS = "FSRPAUEC";

  private static final Pattern PROTOCOL =
      Pattern.compile(" *(?:PROTO:)?([-\\w:/+]{1,40})(?:\\.\\d+)? *");

  private Literals() {}

  public static Address address(String text) {
    Address address = Address.tryParse(text);
    if (address == null) {
      throw BadRecord.not("an IP address", text);
    }
    return address;
  }

  public static long count(String written, String name) {
    // Data frames turn a column with gaps into decimals.
    String text =
        written.length() > 2 && written.endsWith(".0")
            ? written.substring(0, written.length() - 2)
            : written;
    long value = 0;
    for (int i = 0; i < text.length(); i++) {
      if (!Bytes.isDigit(text.charAt(i)) || i >= 18) {
        throw BadRecord.not("a whole number, as " + name + " must be", text);
      }
      value = value * 10 + text.charAt(i) - '0';
    }
    return text.isEmpty() ? -1 : value;
  }

  /** Checks a port's range. A missing port stays -1. */
  public static int port(long number) {
    if (number > 65_535) {
      throw new BadRecord(number + " is not a port");
    }
    return (int) number;
  }

  /** Returns the IP protocol that a sensor's name or number stands for, or -1. */
  public static int protocol(String name) {
    return switch (name) {
      case "TCP", "tcp", "6" -> Flow.TCP;
      case "UDP", "udp", "17" -> Flow.UDP;
      case "ICMP", "icmp", "1" -> Flow.ICMP;
      case "" -> -1;
      default -> {
        Matcher spelt = PROTOCOL.matcher(name);
        if (!spelt.matches()) {
          throw BadRecord.not("a protocol", name);
        }
        yield Flow.protocol(spelt.group(1));
      }
    };
  }

  /** Returns the ECS name for a sensor's name or number of a protocol. */
  public static String transport(String name) {
    int protocol = protocol(name);
    return protocol < 0 ? name.toLowerCase(Locale.ROOT) : Flow.transport(protocol);
  }

  /** Tells whether a transport has ports. One that is not known may have. */
  public static boolean hasPorts(String transport) {
    return switch (transport) {
      case "tcp", "udp", "sctp", "" -> true;
      default -> false;
    };
  }

  /** Returns the bits for TCP flags written as two hexadecimal digits, or -1. */
  public static int hexFlags(String digits) {
    return digits.length() == 2 && digits.chars().allMatch(HexFormat::isHexDigit)
        ? HexFormat.fromHexDigits(digits)
        : -1;
  }

  /** Returns the bits for TCP flags written as letters, such as "...AP.SF". */
  public static int tcpFlags(String letters) {
    int flags = 0;
    for (int i = 0; i < letters.length(); i++) {
      int bit = TCP_FLAGS.indexOf(letters.charAt(i));
      flags |= bit < 0 ? 0 : 1 << bit;
    }
    return flags;
  }
}
