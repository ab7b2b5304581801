package org.netverdict.connectors.snort;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Literals;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.core.event.Signature;

/**
 * All that an alert's text says between its time and its addresses.
 *
 * @param protocol as written between braces; empty if there is none
 * @param ports whether the addresses are expected to end in numbers
 */
record Heading(
    Signature signature,
    String action,
    boolean blocked,
    SnortTime.Writer writer,
    String protocol,
    String transport,
    boolean ports) {
  private static final String STARS = "[**]";
  private static final Pattern RULE =
      Pattern.compile(
          " *(?:\\[([A-Za-z_]{1,20})] +)?(\\[\\*\\*] +)?(?:\\[([A-Za-z_]{1,20})]"
              + " +)?\\[(\\d{1,10}):(\\d{1,10}):(\\d{1,10})]:? *(?:<[^<> ]{1,200}> +)?");
  private static final Pattern SECOND_ALERT = Pattern.compile("\\[\\*\\*] \\[\\d+:\\d+:\\d+]");

  /** Tells whether the text starts as the heading of an alert does. */
  static boolean starts(String text) {
    return RULE.matcher(text).lookingAt();
  }

  /** Reads from both ends, because a message may hold anything. */
  static Heading parse(String text, Signatures signatures) {
    Matcher rule = RULE.matcher(text);
    if (!rule.lookingAt()) {
      throw new BadRecord("the alert has no rule such as [1:2003:8] where one belongs");
    }
    Tail tail = new Tail(text, rule.end());
    if (rule.group(2) != null && !tail.closed) {
      throw new BadRecord("the alert is cut short or damaged after its rule number");
    }
    String name = text.substring(rule.end(), tail.end).strip();
    if (name.contains(STARS) && SECOND_ALERT.matcher(name).find()) {
      throw new BadRecord("the alert is cut short, and another follows on its line");
    }
    boolean quoted = name.length() > 1 && name.startsWith("\"") && name.endsWith("\"");
    String action =
        Objects.requireNonNullElse(rule.group(1), Objects.requireNonNullElse(rule.group(3), ""))
            .toLowerCase(Locale.ROOT);
    Signature signature =
        signatures.of(
            Long.parseLong(rule.group(4)),
            Long.parseLong(rule.group(5)),
            Long.parseLong(rule.group(6)),
            quoted ? name.substring(1, name.length() - 1) : name,
            tail.classification,
            tail.priority);
    SnortTime.Writer writer =
        quoted
            ? SnortTime.Writer.SNORT_3
            : text.startsWith("  ") ? SnortTime.Writer.SNORT_2 : SnortTime.Writer.UNKNOWN;
    String transport = Literals.transport(tail.protocol);
    // Only Suricata spells ICMPv6 in this way, and it always adds two numbers.
    boolean ports = Literals.hasPorts(transport) || tail.protocol.equals("IPv6-ICMP");
    return new Heading(
        signature, action, Alerts.blocks(action), writer, tail.protocol, transport, ports);
  }

  /** Takes the optional parts off the end, back to the message. */
  private static final class Tail {
    int end;
    boolean closed;
    String protocol = "";
    String classification = "";
    long priority;

    Tail(String text, int from) {
      end = text.length();
      int brace = text.lastIndexOf('{');
      if (text.endsWith("}") && brace >= from) {
        protocol = text.substring(brace + 1, end - 1);
        end = brace;
      }
      for (boolean more = true; more && !closed; ) {
        while (end > from && text.charAt(end - 1) == ' ') {
          end--;
        }
        more = end > from && take(text, from);
      }
    }

    private boolean take(String text, int from) {
      char last = text.charAt(end - 1);
      int open = text.lastIndexOf(last == '>' ? '<' : '[', end - 1);
      if (open < from || (last != '>' && last != ']')) {
        return false;
      }
      String part = text.substring(open, end);
      String value = part.substring(Math.max(part.indexOf(':'), 0) + 1, part.length() - 1).strip();
      if (part.equals(STARS)) {
        closed = !text.startsWith("[Raw pkt", end + 1) || text.lastIndexOf(STARS, open - 1) < from;
      } else if (part.startsWith("[Classification:")) {
        classification = value;
      } else if (part.startsWith("[Priority:")) {
        priority = Math.max(Literals.count(value, "the priority"), 0);
      } else if (last == '>' ? !follows(text, open) : !isRemark(part)) {
        return false;
      }
      end = open;
      return true;
    }

    /** Snort puts the interface after the priority, or after the quoted message. */
    private static boolean follows(String text, int open) {
      return text.startsWith("] ", open - 2)
          || text.startsWith("\" ", open - 2)
          || text.startsWith("]: ", open - 3);
    }

    private static boolean isRemark(String part) {
      return part.startsWith("[AppID:")
          || part.startsWith("[Raw pkt:")
          || part.startsWith("[pcap file packet:")
          || part.startsWith("[Xref =>")
          || part.startsWith("[Impact:");
    }
  }
}
