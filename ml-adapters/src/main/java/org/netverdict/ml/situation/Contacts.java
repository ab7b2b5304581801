package org.netverdict.ml.situation;

import org.netverdict.core.Address;

/** Whom one host has lately had to do with, and on which of its ports. */
final class Contacts {
  /** What rules can have a peer remembered as. */
  enum Role {
    ATTACKER,
    PROBER,
    VICTIM,
    SCANNED,
    PARTNER
  }

  private static final int SERVICES = 8;

  RecentAddresses attackers = new RecentAddresses();
  RecentAddresses probers = new RecentAddresses();
  RecentAddresses victims = new RecentAddresses();
  RecentAddresses scanned = new RecentAddresses();
  RecentAddresses partners = new RecentAddresses();
  long attackedAt = Track.NEVER;
  long probedAt = Track.NEVER;
  private int[] attackedPorts = new int[SERVICES];

  /** Notes the alert's other end, and tells whether it is new in this role within the hour. */
  boolean note(End end, Role role) {
    long now = end.second();
    if (role == Role.ATTACKER) {
      attackedAt = Math.max(attackedAt, now);
      noteAttackedPort(end.ownPort());
    } else if (role == Role.PROBER) {
      probedAt = Math.max(probedAt, now);
    }
    Address peer = end.peer();
    return peer != null && of(role).add(peer, now, now - Interpreter.HOUR);
  }

  /** Tells whether the other end probed the host; if there is none, whether anyone lately did. */
  boolean wasProbedBy(End end, long memorySeconds) {
    Address peer = end.peer();
    return peer == null
        ? probedAt >= end.second() - Interpreter.HOUR
        : probers.has(peer, end.second() - memorySeconds);
  }

  private RecentAddresses of(Role role) {
    return switch (role) {
      case ATTACKER -> attackers;
      case PROBER -> probers;
      case VICTIM -> victims;
      case SCANNED -> scanned;
      case PARTNER -> partners;
    };
  }

  private void noteAttackedPort(int port) {
    if (port > 0 && !wasAttackedOn(port)) {
      System.arraycopy(attackedPorts, 0, attackedPorts, 1, SERVICES - 1);
      attackedPorts[0] = port;
    }
  }

  /** Tells whether the port was a target, so that what comes from it is an answer. */
  boolean wasAttackedOn(int port) {
    for (int attacked : attackedPorts) {
      if (attacked == port) {
        return true;
      }
    }
    return false;
  }
}
