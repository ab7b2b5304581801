package org.netverdict.core.playbook;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Carries out actions. One thread calls it. No call waits without a limit, and no message of its
 * own holds a secret.
 */
public sealed interface Responder extends Closeable {
  /** Tries it without changing or sending anything, and says what that has shown. */
  String check() throws IOException;

  @Override
  default void close() {}

  /** One whose real state can be read, such as a firewall. */
  non-sealed interface Enforcer extends Responder {
    /**
     * Makes these blocks, each once, all that it holds for netverdict, whatever it held before. It
     * is called again and again, so it changes nothing that is already right.
     *
     * @param lifted those that it may still hold from before
     */
    void enforce(List<PlannedAction> blocks, List<PlannedAction> lifted) throws IOException;

    /** Enforces those of the responder's actions that are in force. */
    default void reconcile(List<PlannedAction> work, Instant now) throws IOException {
      enforce(
          work.stream().filter(planned -> planned.isInForce(now)).toList(),
          work.stream().filter(planned -> !planned.isInForce(now)).toList());
    }
  }

  /** One that is told of each action, such as a ticket system. */
  non-sealed interface Receiver extends Responder {
    /**
     * Returns what the receiver calls the action, or empty text. After a failure or a kill the same
     * may come again.
     *
     * @param values for the {@link TextTemplate#REQUEST_NAMES}
     * @throws Refusal if the receiver will never take it
     */
    String send(Phase phase, PlannedAction planned, Map<String, String> values) throws IOException;
  }

  /** What a receiver is told of an action. */
  enum Phase {
    BEGIN,
    UPDATE,
    END
  }

  /** Says that trying again is of no use. */
  final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
      super(message);
    }
  }
}
