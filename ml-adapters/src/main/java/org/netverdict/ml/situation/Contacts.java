package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.netverdict.core.Address;

/** Whom one host has lately had to do with, and on which of its ports. */
final class Contacts {
  /** What rules can have a peer remembered as. */
  enum Role {
    ATTACKER,
    PROBER,
    VICTIM,
    SCANNED,
    PARTNER,
    CONTROLLER
  }

  private static final int SERVICES = 8;
  private static final Address UNNAMED = new Address(0, 0);

  RecentAddresses attackers = new RecentAddresses();
  RecentAddresses probers = new RecentAddresses();
  RecentAddresses victims = new RecentAddresses();
  RecentAddresses scanned = new RecentAddresses();
  RecentAddresses partners = new RecentAddresses();
  RecentAddresses attempts = new RecentAddresses();

  /** The peers of weak signs from alerts, and those from traffic verdicts. */
  RecentAddresses oddInAlerts = new RecentAddresses();

  RecentAddresses oddInTraffic = new RecentAddresses();

  /** In how many minutes of this attack its most persistent attacker was at work. */
  int attackerMinutes;

  long attackedAt = HostState.NEVER;
  long probedAt = HostState.NEVER;
  private int[] attackedPorts = new int[SERVICES];

  Contacts copy() {
    Contacts copy = new Contacts();
    copy.attackers = attackers.copy();
    copy.probers = probers.copy();
    copy.victims = victims.copy();
    copy.scanned = scanned.copy();
    copy.partners = partners.copy();
    copy.attempts = attempts.copy();
    copy.oddInAlerts = oddInAlerts.copy();
    copy.oddInTraffic = oddInTraffic.copy();
    copy.attackerMinutes = attackerMinutes;
    copy.attackedAt = attackedAt;
    copy.probedAt = probedAt;
    copy.attackedPorts = attackedPorts.clone();
    return copy;
  }

  List<RecentAddresses> all() {
    return List.of(
        attackers, probers, victims, scanned, partners, attempts, oddInAlerts, oddInTraffic);
  }

  /** Notes the alert's other end, and tells whether it is new in this role within the hour. */
  boolean note(HostEntry entry, Role role, long memorySeconds) {
    long now = entry.second();
    if (role == Role.ATTACKER) {
      attackedAt = Math.max(attackedAt, now);
      noteAttackedPort(entry.ownPort);
    } else if (role == Role.PROBER) {
      probedAt = Math.max(probedAt, now);
    }
    Address peer = entry.peer;
    return peer != null
        && of(role).add(peer, now, now - AlertInterpreter.HOUR, now - memorySeconds);
  }

  /**
   * Notes any attempt on the host, however weak, and tells whether that was in a new minute for the
   * most persistent source. Host agents name no source, so all their alerts count as one's.
   */
  boolean noteAttempt(HostEntry entry, double pauseSeconds) {
    Address peer = requireNonNullElse(entry.peer, UNNAMED);
    attempts.add(peer, entry.second(), entry.second() - (long) pauseSeconds);
    int before = attackerMinutes;
    attackerMinutes = Math.max(before, attempts.minutes(peer));
    return attackerMinutes > before;
  }

  /**
   * Tells whether the other end probed the host, starting at least so long ago; if there is none,
   * whether anyone lately did.
   */
  boolean wasProbedBy(HostEntry entry, double leadSeconds, long memorySeconds) {
    Address peer = entry.peer;
    long now = entry.second();
    return peer == null
        ? probedAt >= now - AlertInterpreter.HOUR
        : probers.hasBetween(peer, now - memorySeconds, now - (long) leadSeconds);
  }

  private RecentAddresses of(Role role) {
    return switch (role) {
      case ATTACKER -> attackers;
      case PROBER -> probers;
      case VICTIM -> victims;
      case SCANNED -> scanned;
      case PARTNER -> partners;
      case CONTROLLER -> throw new IllegalArgumentException("controllers go with the compromise");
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
