package org.netverdict.core.incident;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;

/** Works out from a verdict who is hostile, and which hosts tie its incident to others. */
public final class Parties {
  /** The traffic outcomes whose subject is the one that attacks. */
  private static final Set<String> ATTACKS = Set.of("port_scan", "sweep", "guessing", "spam");

  private Parties() {}

  /** Returns the hostile peers, a malware's controller included. Some may be forged. */
  public static List<Address> attackers(Verdict verdict, Site site) {
    return switch (verdict.analysis()) {
      case "scan", "nat", "spot", "health" -> List.of();
      case "situation" -> verdict.related();
      case "ddos" -> isOutboundFlood(verdict) ? subject(verdict) : verdict.related();
      default -> fromEvidence(verdict, site);
    };
  }

  /** Tells whether the senders are those of a flood that needs no answer, and so may be anyone. */
  public static boolean mayBeForged(Verdict verdict) {
    return verdict.evidence().containsKey("flood")
        && !"connection".equals(verdict.evidence().get("kind"));
  }

  public static boolean isOutboundFlood(Verdict verdict) {
    return "outbound".equals(verdict.evidence().get("direction"))
        && verdict.evidence().containsKey("flood");
  }

  /** Returns the attackers and the compromised or acting host, as far as they identify someone. */
  static List<Address> links(Verdict verdict, Site site) {
    List<Address> links = new ArrayList<>();
    if (!mayBeForged(verdict)) {
      // Every exposed host is probed by the same few scanners, which would make one case of all.
      attackers(verdict, site).stream()
          .filter(peer -> site.roleOf(peer).isEmpty())
          .limit(verdict.severity() == Severity.LOW ? 1 : Long.MAX_VALUE)
          .forEach(links::add);
    }
    boolean acts =
        switch (verdict.analysis()) {
          case "situation" -> Set.of("compromised", "suspected").contains(verdict.outcome());
          case "ddos" -> isOutboundFlood(verdict);
          case "scan", "nat", "spot", "health" -> false;
          default -> true;
        };
    if (acts) {
      links.addAll(subject(verdict));
    }
    return links;
  }

  /** Returns a piece of evidence as an address, if it is one. */
  public static @Nullable Address address(Verdict verdict, String key) {
    return verdict.evidence().get(key) instanceof String text ? Address.tryParse(text) : null;
  }

  /** Returns the evidence's alerts, or the evidence itself where it tells of one signature. */
  public static List<Map<?, ?>> alerts(Verdict verdict) {
    List<Map<?, ?>> alerts = new ArrayList<>();
    if (verdict.evidence().get("alerts") instanceof List<?> items) {
      for (Object item : items) {
        if (item instanceof Map<?, ?> alert) {
          alerts.add(alert);
        }
      }
    }
    return alerts.isEmpty() ? List.of(verdict.evidence()) : alerts;
  }

  private static List<Address> fromEvidence(Verdict verdict, Site site) {
    if (verdict.outcome().equals("listed") || verdict.evidence().containsKey("attackers")) {
      return verdict.related();
    }
    if (verdict.outcome().equals("attack_behind_nat")) {
      return subject(verdict);
    }
    if (verdict.evidence().containsKey("flood")) {
      return isOutboundFlood(verdict) ? subject(verdict) : verdict.related();
    }
    Address source = address(verdict, "source");
    Address destination = address(verdict, "destination");
    if (source == null) {
      return List.of();
    }
    boolean callsOut =
        destination != null
            && site.isHome(source)
            && !site.isHome(destination)
            && !ATTACKS.contains(verdict.outcome());
    return List.of(callsOut ? requireNonNull(destination) : source);
  }

  private static List<Address> subject(Verdict verdict) {
    Address address = verdict.subject().address();
    return address == null ? List.of() : List.of(address);
  }
}
