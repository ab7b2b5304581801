package org.netverdict.ml.situation;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;

/** One end of an alert, which is a home host. */
record End(IdsAlert alert, Interpreter.Type type, Address host, boolean sent) {
  /** Below this, only services send. From here to 1023, RPC and rsh clients do too. */
  private static final int FIRST_CLIENT_PORT = 512;

  private static final int FIRST_UNPRIVILEGED_PORT = 1024;
  private static final int FIRST_EPHEMERAL_PORT = 32768;
  private static final Set<Integer> LOW_SERVICES =
      Set.of(513, 514, 515, 554, 587, 631, 636, 873, 990, 993, 995);

  @Nullable Address peer() {
    return sent ? alert.destination() : alert.source();
  }

  int ownPort() {
    return sent ? alert.sourcePort() : alert.destinationPort();
  }

  int servicePort() {
    return looksLikeReply() ? alert.sourcePort() : alert.destinationPort();
  }

  long second() {
    return alert.time().getEpochSecond();
  }

  long minute() {
    return Math.floorDiv(second(), 60);
  }

  /** Tells from the ports whether the packet goes from a service back to its client. */
  boolean looksLikeReply() {
    int from = alert.sourcePort();
    int to = alert.destinationPort();
    if (to < FIRST_UNPRIVILEGED_PORT || from <= 0) {
      return from > 0
          && from < to
          && to >= FIRST_CLIENT_PORT
          && (from < FIRST_CLIENT_PORT || LOW_SERVICES.contains(from));
    }
    if (from < FIRST_UNPRIVILEGED_PORT) {
      return from < FIRST_CLIENT_PORT || LOW_SERVICES.contains(from);
    }
    return from < FIRST_EPHEMERAL_PORT && to >= FIRST_EPHEMERAL_PORT;
  }

  /** Identifies the triple of signature, source and destination among this host's. */
  long triple() {
    return (long) type.hash() << 32
        | Integer.toUnsignedLong(31 * Objects.hashCode(peer()) + (sent ? 1 : 0));
  }
}
