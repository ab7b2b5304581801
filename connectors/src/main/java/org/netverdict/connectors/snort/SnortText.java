package org.netverdict.connectors.snort;

import java.time.Instant;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.JsonDocument;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LocalTimes;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.format.Source;

/** Reads every text form of Snort's alerts, and Suricata's fast.log, in any mix. */
public final class SnortText {
  /** What Snort prints around its alerts: banners, statistics, traces and packet dumps. */
  private static final Pattern CONSOLE =
      Pattern.compile(
          "[-=+*~ ]{8}|(?:\\+\\+|--) \\[\\d|--== |o\"\\)~|,,_|Running in |Commencing |Loading"
              + " |Initializing |Acquiring |Reading network|Snort"
              + " (?:exiting|successfully|processed|ran)|\\*\\*\\* Caught|\\*\\*"
              + " caught|WARNING:|ERROR:|Run time for|Packet Statistics|\\w+ DAQ"
              + " configured|[PC]\\d+:\\w+:|\\S+ TTL:\\d|(?:\\p{XDigit}\\p{XDigit}"
              + " ){4}|[\\w.]+\\[\\d+]:$|\\[Xref =>|#");

  /** The line that starts the dump of an alert's packet, after its time if it has one. */
  private static final Pattern PACKET = Pattern.compile("\\S+ -> \\S+(?: type:0x.*| \\S+ TTL:.*)?");

  static final class Context {
    boolean inConsoleText;
    boolean inPacketDetails;
    boolean afterAlert;
  }

  private final Source source;
  private final Context context;
  private final SnortTime times;
  private final Signatures signatures;
  private final FastAlerts fast;
  private final FullAlerts full;
  private final CsvAlerts csv;

  public SnortText(Source source, LocalTimes local, Signatures signatures) {
    this.source = source;
    this.context = Remembered.of(source, "console", Context.class, Context::new);
    this.times = new SnortTime(source, local);
    this.signatures = signatures;
    Headings headings = new Headings(signatures);
    this.fast = new FastAlerts(headings, times);
    this.full = new FullAlerts(source, headings, times);
    this.csv = new CsvAlerts(source, times, signatures);
  }

  /** Returns the reader of Snort 3's JSON in that document. */
  public SnortFields json(JsonDocument document) {
    return new SnortFields(document::field, times, signatures);
  }

  /**
   * Reads a line that starts with Snort's time or belongs to a record of several lines.
   *
   * @return false if it is neither
   * @throws BadRecord if it is a damaged alert
   */
  public boolean read(Line line, Consumer<Event> events) {
    if (full.isOpen() && full.take(line, events)) {
      return true;
    }
    byte[] bytes = line.bytes();
    boolean afterAlert = context.afterAlert;
    context.afterAlert = false;
    if (isStamped(line)) {
      int timeEnd = timeEnd(line);
      int next = Bytes.skipBlanks(bytes, timeEnd, line.to());
      if (next == line.to()) {
        throw new BadRecord("the alert is cut short after its time");
      }
      if (afterAlert && bytes[next] != '[' && PACKET.matcher(line.rest(next).text()).matches()) {
        context.inPacketDetails = true;
        source.reading().skip("packet-detail line", 1);
        return true;
      }
      context.inConsoleText = false;
      context.inPacketDetails = false;
      events.accept(
          isRow(bytes, timeEnd, next)
              ? csv.alert(line.text(), line.received())
              : fast.stamped(line, timeEnd));
      context.afterAlert = true;
      return true;
    }
    if (line.startsWith("[**]")) {
      context.inPacketDetails = true;
      full.open(line);
      return true;
    }
    return false;
  }

  public static boolean isStamped(Line line) {
    return SnortTime.startsAt(line.bytes(), line.from(), line.to());
  }

  /** Tells whether a syslog message is an alert that leaves the time to the header. */
  public static boolean isMessage(Line message) {
    return message.at(0) == '[' && (isRule(message) || Heading.starts(message.text()));
  }

  public IdsAlert message(Line message, Instant time) {
    return fast.unstamped(message, time);
  }

  /**
   * Reads a line that nothing else has claimed. Text that is not known is damage, unless it goes on
   * from console text that is.
   */
  public void other(Line line, Consumer<Event> events) {
    String text = line.text();
    boolean console =
        CONSOLE.matcher(text).lookingAt()
            || ((text.contains(" type:0x") || text.contains(" TTL:"))
                && PACKET.matcher(text).matches());
    if (!console && csv.isRow(text)) {
      events.accept(csv.alert(text, line.received()));
    } else if (CsvCells.isBlank(text)) {
      source.reading().skip("empty row", 1);
    } else if (text.contains("[**]") || isMessage(line)) {
      throw new BadRecord("the alert does not start with a time");
    } else if (context.inPacketDetails) {
      source.reading().skip("packet-detail line", 1);
    } else if (console || context.inConsoleText) {
      context.inConsoleText |= !text.startsWith("#");
      source.reading().skip("console line", 1);
    } else {
      throw BadRecord.not("a Snort or Suricata alert", text);
    }
  }

  /** Gives up a record that is still open at the end of the input. */
  public void finish(Consumer<Event> events) {
    if (full.isOpen()) {
      full.close("", source.modified(), events);
    }
  }

  private static int timeEnd(Line line) {
    int end = Bytes.find(line.bytes(), line.from(), line.to(), ' ', ',');
    return Bytes.find(line.bytes(), line.from(), end, ';', '\t');
  }

  /** Tells whether a separator follows the time, among the blanks or as the next character. */
  private static boolean isRow(byte[] bytes, int timeEnd, int next) {
    return bytes[next] == ','
        || bytes[next] == ';'
        || (bytes[next] != '[' && Bytes.find(bytes, timeEnd, next, '\t') < next);
  }

  private static boolean isRule(Line message) {
    return Bytes.isDigit(message.at(1)) && message.at(2) == ':' && Bytes.isDigit(message.at(3));
  }
}
