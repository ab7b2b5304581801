package org.netverdict.core.incident;

import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * One thing that a playbook does or proposes.
 *
 * @param incidents those that it serves, the one that gave rise to it first
 * @param target the address or network that it hits; for a message, the incident's subject
 * @param effect what it would do, as a clause: "drop udp to 10.0.0.5 port 53 for 1h"
 * @param responder its name in the configuration; empty for a wait or a scan
 * @param reason why it has its status, or empty
 * @param until when a proposal lapses or a block expires
 * @param pending whether the responder has yet to carry out its status
 * @param trouble why the responder has not, or empty
 * @param reference what the receiver calls it, such as a ticket's key, or empty
 * @param history each status that it has had, the oldest first
 */
public record Action(
    String id,
    List<String> incidents,
    String playbook,
    Kind kind,
    String target,
    String effect,
    String responder,
    Status status,
    String reason,
    Instant created,
    Instant until,
    boolean pending,
    String trouble,
    String reference,
    List<Transition> history) {

  /** The kinds of a playbook's steps. */
  public enum Kind {
    NOTIFY,
    TICKET,
    BLOCK,
    ISOLATE,
    FILTER,
    SCAN,
    WAIT;

    /** Tells whether it stops traffic. */
    public boolean blocks() {
      return this == BLOCK || this == ISOLATE || this == FILTER;
    }

    public boolean isMessage() {
      return this == NOTIFY || this == TICKET;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Where it stands. A message is active while its case is open. */
  public enum Status {
    PROPOSED,
    ACTIVE,
    REFUSED,
    REJECTED,
    EXPIRED,
    UNDONE,
    DONE,
    FAILED;

    public boolean isLive() {
      return this == PROPOSED || this == ACTIVE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A change of status. Where netverdict made it, {@code who} is empty. */
  public record Transition(Status status, String who, Instant when, String reason) {}

  public String incident() {
    return incidents.getFirst();
  }
}
