package org.netverdict.ml.situation;

import java.util.Set;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.IdsAlert.Direction;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.AlertType;

/**
 * What the table of alert kinds says of a signature.
 *
 * @param id tells the signature from others, and is the same in every run
 * @param hash the same for every revision of it
 * @param flow the way that its packets go, as its rule says or the model estimates
 */
record SignatureKind(
    Signature signature,
    long id,
    int hash,
    String kind,
    boolean noise,
    String tactic,
    double weight,
    double most,
    double repeats,
    String side,
    String family,
    Direction flow) {
  static final String CLIENT = "client";
  static final String SERVER = "server";

  /** Below this, only services send. From here to 1023, RPC and rsh clients do too. */
  private static final int FIRST_CLIENT_PORT = 512;

  private static final int FIRST_UNPRIVILEGED_PORT = 1024;
  private static final int FIRST_EPHEMERAL_PORT = 32768;
  private static final Set<Integer> LOW_SERVICES =
      Set.of(513, 514, 515, 554, 587, 631, 636, 873, 990, 993, 995);

  /** Bots call these from ports such as 53 and 443, to pass simple firewalls. */
  private static final Set<Integer> HIGH_SERVICES =
      Set.of(
          1433, 1521, 1900, 2323, 3306, 3389, 5060, 5432, 5555, 5900, 6379, 7547, 8000, 8080, 8081,
          8443, 8888, 9200, 11211, 27017, 37215, 52869);

  static SignatureKind of(Signature signature, AlertType answer, Direction flow) {
    String said = signature.metadata().tactic();
    return new SignatureKind(
        signature,
        Long.parseUnsignedLong(Fingerprint.of(signature).substring(0, 16), 16),
        31 * signature.name().hashCode() + Long.hashCode(signature.sid()),
        answer.getKind(),
        answer.getKind().equals("noise"),
        said.isEmpty() ? answer.getTactic() : said,
        answer.getWeight(),
        answer.getMost(),
        answer.getRepeats(),
        answer.getSide(),
        answer.getFamily(),
        flow);
  }

  /** Tells whether the packet goes from a service back to its client. */
  boolean isReply(IdsAlert alert) {
    int from = alert.sourcePort();
    int to = alert.destinationPort();
    Direction said =
        alert.direction() != Direction.UNKNOWN ? alert.direction() : signature.metadata().flow();
    if (said != Direction.UNKNOWN) {
      // A sensor that joins a connection midway takes the server for the client.
      return said == Direction.TO_CLIENT
          || (noise && isLowService(from) && to >= FIRST_UNPRIVILEGED_PORT);
    }
    if (from <= 0 || to <= 0) {
      return flow == Direction.TO_CLIENT
          && (from <= 0 || from < FIRST_EPHEMERAL_PORT)
          && (to <= 0 || to >= FIRST_UNPRIVILEGED_PORT);
    }
    if (to < FIRST_UNPRIVILEGED_PORT) {
      return from < to && to >= FIRST_CLIENT_PORT && isLowService(from);
    }
    boolean asksServer = flow == Direction.TO_SERVER && side.equals(SERVER);
    if (from < FIRST_UNPRIVILEGED_PORT) {
      return isLowService(from)
          && (flow == Direction.TO_CLIENT
              || !(HIGH_SERVICES.contains(to)
                  || (asksServer && !noise && to < FIRST_EPHEMERAL_PORT && !kind.equals("guess"))));
    }
    if (from < FIRST_EPHEMERAL_PORT != to < FIRST_EPHEMERAL_PORT) {
      return from < to && !(HIGH_SERVICES.contains(to) && flow != Direction.TO_CLIENT);
    }
    return flow == Direction.TO_CLIENT && !HIGH_SERVICES.contains(to);
  }

  private static boolean isLowService(int port) {
    return port > 0 && (port < FIRST_CLIENT_PORT || LOW_SERVICES.contains(port));
  }
}
