package org.netverdict.core.playbook;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.Parties;

/** Says why an address must not be blocked. Each method gives the reason, or nothing. */
public final class Guards {
  /** A filter that hits more of its victim's usual traffic waits for approval, whatever it says. */
  private static final double MOST_AUTOMATIC_HARM = 0.05;

  private static final List<Network> NO_HOSTS =
      networks("0.0.0.0/8 127.0.0.0/8 169.254.0.0/16 224.0.0.0/3 ::/96 fe80::/10 ff00::/8");

  /** Google's, Cloudflare's, Quad9's and OpenDNS's. */
  private static final List<Network> PUBLIC_RESOLVERS =
      networks(
          """
          8.8.8.8 8.8.4.4 2001:4860:4860::/48 1.1.1.0/24 1.0.0.0/24 2606:4700:4700::/48
          9.9.9.0/24 149.112.112.0/24 2620:fe::/48 208.67.222.0/24 208.67.220.0/24 2620:119:35::/48 2620:119:53::/48
          """);

  private final Site site;
  private final ResponsePolicy policy;
  private final Function<Address, Optional<String>> known;

  /** Takes what gives further reasons, such as "a NAT device" or "this machine". */
  public Guards(Site site, ResponsePolicy policy, Function<Address, Optional<String>> known) {
    this.site = site;
    this.policy = policy;
    this.known = known;
  }

  /** Judges an address by what it is. This can change while it is blocked. */
  Optional<String> against(Action.Kind kind, Address target) {
    Optional<String> what = indispensable(target);
    if (what.isEmpty() && kind == Action.Kind.BLOCK && site.isHome(target)) {
      what = Optional.of("a home address, which only the step \"isolate\" may cut off");
    }
    if (what.isEmpty() && kind != Action.Kind.BLOCK && !site.isHome(target)) {
      what = Optional.of("not a home address");
    }
    return what.map(reason -> target + " is " + reason);
  }

  /** Judges an address by the part that it has in a verdict, too. */
  Optional<String> against(Action.Kind kind, Address target, Verdict verdict) {
    return against(kind, target)
        .or(() -> byRole(kind, target, verdict).map(reason -> target + " " + reason));
  }

  /** Judges a flood's filters. */
  Optional<String> against(List<PacketFilter> filters) {
    for (PacketFilter filter : filters) {
      Network victim = filter.destination();
      if (victim.prefix() < Network.around(victim.base()).prefix()
          || contains(NO_HOSTS, victim.base())) {
        return Optional.of(victim + " is not one host, nor a network as small as a /24 or /64");
      }
      if (filter.sources().isEmpty() && site.homeStated() && !site.isHome(victim.base())) {
        return Optional.of(victim + " is not at home, and the filter names no sender");
      }
      for (Address source : filter.sources()) {
        Optional<String> what = indispensable(source);
        if (what.isPresent()) {
          return Optional.of("the filter names " + source + ", which is " + what.get());
        }
      }
    }
    return Optional.empty();
  }

  /** Says why a filter is not for netverdict alone to set. */
  static Optional<String> doubt(Verdict verdict) {
    return harm(verdict) > MOST_AUTOMATIC_HARM
        ? Optional.of("it would drop usual traffic too")
        : Optional.empty();
  }

  static double harm(Verdict verdict) {
    return verdict.evidence().get("filter_normal_share") instanceof Number share
        ? share.doubleValue()
        : 0;
  }

  private Optional<String> indispensable(Address address) {
    String role = site.roleOf(address);
    if (contains(policy.protectedNetworks(), address)) {
      return Optional.of("a protected address (workflow.protected)");
    }
    if (contains(NO_HOSTS, address)) {
      return Optional.of("a loopback, link-local, multicast or reserved address");
    }
    if (Set.of("resolver", "gateway", "proxy").contains(role)) {
      return Optional.of("a " + role + ", which other hosts depend on");
    }
    return contains(PUBLIC_RESOLVERS, address)
        ? Optional.of("a public resolver")
        : known.apply(address);
  }

  private static Optional<String> byRole(Action.Kind kind, Address target, Verdict verdict) {
    boolean subject = target.equals(verdict.subject().address());
    if (Parties.mayBeForged(verdict) && (!subject || Parties.isOutboundFlood(verdict))) {
      return Optional.of(
          "may be forged: anyone can send this kind of flood ("
              + verdict.evidence().get("kind")
              + ") in another's name; filter it instead");
    }
    if (subject && verdict.outcome().endsWith("_behind_nat")) {
      return Optional.of("is a NAT device");
    }
    boolean victim =
        verdict.analysis().equals("situation")
            || (verdict.analysis().equals("ddos") && !Parties.isOutboundFlood(verdict));
    if (subject && victim && kind == Action.Kind.BLOCK) {
      return Optional.of("is the victim, which only the step \"isolate\" may cut off");
    }
    return !subject && isOnlyAskedForNames(target, verdict)
        ? Optional.of("seems to be a resolver: the verdict has it only on port 53")
        : Optional.empty();
  }

  /** An alert on a malicious name gives the resolver as the other end. */
  private static boolean isOnlyAskedForNames(Address peer, Verdict verdict) {
    String text = peer.toString();
    List<Object> ports = new ArrayList<>();
    for (Map<?, ?> alert : Parties.alerts(verdict)) {
      if (text.equals(alert.get("peer")) && alert.containsKey("port")) {
        ports.add(alert.get("port"));
      } else if (text.equals(alert.get("destination")) && alert.containsKey("destination_port")) {
        ports.add(alert.get("destination_port"));
      }
    }
    return !ports.isEmpty()
        && ports.stream()
            .allMatch(port -> port instanceof Number number && number.intValue() == 53);
  }

  private static boolean contains(List<Network> networks, Address address) {
    return networks.stream().anyMatch(network -> network.contains(address));
  }

  private static List<Network> networks(String text) {
    return Stream.of(text.strip().split("\\s+")).map(Network::parse).toList();
  }
}
