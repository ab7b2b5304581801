package org.netverdict.connectors.tcp;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LineDecoder;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.connectors.text.Times;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.format.Source;

/** Reads listings by ss: a time, a header, and one or two lines for each socket. */
final class SsDecoder extends LineDecoder {
  private static final int LONGEST_LINE = 1 << 20;
  private static final Pattern SOCKET =
      Pattern.compile(
          "(?<!\\S)(?:(?:tcp\\s++)?([A-Z][A-Z12-]{3,})\\s++)?\\d++\\s++\\d++\\s++(\\S++)(?<=[^\\s:])\\s++(\\S++)");
  private static final Pattern DECORATION =
      Pattern.compile("^[\\s#=*\\[-]*+(?i:(?:timestamp|time|date|ts|t)\\b\\s*+[:=]?)?+\\s*+");
  private static final Duration LONGEST_LISTING = Duration.ofMillis(80);
  private static final Set<String> OPEN = Set.of("ESTAB", "CLOSE-WAIT", "FIN-WAIT-1");

  static final class Listing {
    @Nullable Instant time;
    String local = "";
    String peer = "";
    String firstSocket = "";
    boolean timeWasDamaged;
    boolean socketHadDetails = true;
  }

  private final Listing listing;
  private final Times times;
  private final Sockets sockets;

  SsDecoder(Source source) {
    super(source, LONGEST_LINE);
    listing = Remembered.of(source, "listing", Listing.class, Listing::new);
    times = new Times(source);
    times.allSeen();
    sockets = new Sockets(source);
  }

  @Override
  protected void line(Line line, Consumer<Event> events) {
    String text = line.text();
    if (text.contains("Recv-Q")) {
      return;
    }
    boolean details = text.contains(" cwnd:") || text.contains(" mss:");
    int detailsAt = details ? Math.max(0, text.indexOf(" rto:")) : 0;
    Matcher socket = SOCKET.matcher(text).region(0, detailsAt > 0 ? detailsAt : text.length());
    if (findSocket(socket)) {
      boolean open = socket.group(1) == null || OPEN.contains(socket.group(1));
      listing.local = open ? socket.group(2) : "";
      listing.peer = socket.group(3);
      listing.socketHadDetails = false;
      stampSocket(text.substring(0, socket.start()), socket.group(2) + socket.group(3), line);
    } else if (!details) {
      // The details of a socket that is not open can be as short as one word.
      if (listing.socketHadDetails || !Character.isWhitespace(text.charAt(0))) {
        stamp(text, line);
      }
      listing.local = "";
    } else if (listing.socketHadDetails) {
      throw new BadRecord("these details follow no socket's line");
    }
    if (details) {
      listing.socketHadDetails = true;
      emit(text, events);
    }
  }

  private static boolean findSocket(Matcher socket) {
    for (int from = 0, end = socket.regionEnd();
        socket.region(from, end).find();
        from = socket.start() + 1) {
      if (socket.group(2).indexOf(':') > 0 && socket.group(3).indexOf(':') > 0) {
        return true;
      }
    }
    return false;
  }

  /** Lines that were stamped one by one differ by moments, and are still one listing. */
  private void stampSocket(String text, String socket, Line line) {
    Instant before = listing.time;
    stamp(text, line);
    Instant time = listing.time;
    if (before != null
        && time != null
        && !socket.equals(listing.firstSocket)
        && Duration.between(before, time).abs().compareTo(LONGEST_LISTING) < 0) {
      listing.time = before;
    } else {
      listing.firstSocket = socket;
    }
  }

  private void stamp(String text, Line line) {
    String bare = DECORATION.matcher(text).replaceFirst("");
    int end = bare.length();
    while (end > 0 && " \t=*-]:".indexOf(bare.charAt(end - 1)) >= 0) {
      end--;
    }
    if (end > 0) {
      // A listing whose time cannot be read must not pass for more of the one before.
      listing.time = null;
      listing.timeWasDamaged = true;
      listing.time = times.parse(bare.substring(0, end), line.received());
    }
  }

  private void emit(String details, Consumer<Event> events) {
    Instant time = listing.time;
    if (time == null && !listing.timeWasDamaged) {
      throw new UserError(
          source.name()
              + ": ss output needs a time before each listing; record it with: while sleep 0.1; do"
              + " date +%s.%N; ss -tin; done");
    }
    if (time == null || listing.local.isEmpty()) {
      source
          .reading()
          .skip(time == null ? "socket without a time" : "closed or listening socket", 1);
      return;
    }
    events.accept(
        sockets.sample(
            time,
            listing.local,
            listing.peer,
            SocketInfo.parse(details),
            Double.NaN,
            new EnumMap<>(TcpMetric.class)));
  }
}
