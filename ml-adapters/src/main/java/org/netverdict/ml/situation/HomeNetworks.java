package org.netverdict.ml.situation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Tells which ends of an alert are at home. Where the site has not named its networks and neither
 * end is private, a sensor still guards one of them, and the signature says which: malware's client
 * and an exploit's target. Each alert is a vote, and the /24 or /64 with the higher tally stands.
 */
final class HomeNetworks {
  private static final int CAPACITY = 100_000;
  private static final int MOST_NAMED = 10;
  private static final int MOST_VOTES = 100;

  /** Attacks between strangers are taken up only where they outnumber the others this much. */
  private static final int MAJORITY = 4;

  private static final List<Network> NO_SITES =
      Stream.of(
              "0.0.0.0/8",
              "127.0.0.0/8",
              "169.254.0.0/16",
              "224.0.0.0/3",
              "::/127",
              "fe80::/10",
              "ff00::/8")
          .map(Network::parse)
          .toList();

  /** How many alerts had an end in the site's known networks, and how many had none. */
  static final class Tally {
    long known;
    long strangers;
  }

  private final Site site;
  private final boolean assumes;
  private final Store<Address, Integer> votes;
  private final Tally tally;

  HomeNetworks(Site site, State state, boolean mayAssume) {
    this.site = site;
    this.assumes = mayAssume && !site.homeStated();
    this.votes =
        state.store(
            new StoreSpec<>("assumed", 1, Address.class, Integer.class),
            CAPACITY,
            (_, count) -> count > 0);
    this.tally = state.single("strangers", 1, Tally.class, Tally::new);
  }

  boolean assumes() {
    return assumes;
  }

  boolean isHome(Address address) {
    return site.isHome(address) || (assumes && votes.size() > 0 && votesOf(address) > 0);
  }

  /** Returns the host's network if the site has not said that it is at home, else empty text. */
  String assumedFor(Address host) {
    return assumes && !site.isHome(host) ? Network.around(host).toString() : "";
  }

  /** Names the networks that are assumed, or says that no alert was about a home host. */
  List<String> notes() {
    List<Address> bases = new ArrayList<>();
    votes.forEach((base, count) -> {
      if (count > 0 && assumes) {
        bases.add(base);
      }
    });
    if (bases.isEmpty()) {
      return tally.strangers > 0 && tally.known == 0
          ? List.of(
              "No alert touches a home network, so no host's situation was judged. Set"
                  + " home_networks in netverdict.yaml.")
          : List.of();
    }
    String named =
        bases.stream()
            .sorted()
            .limit(MOST_NAMED)
            .map(base -> Network.around(base).toString())
            .collect(Collectors.joining(", "));
    return List.of(
        "Assumed from the alerts to be home networks: "
            + named
            + (bases.size() > MOST_NAMED ? " and " + (bases.size() - MOST_NAMED) + " more" : "")
            + ". Set home_networks in netverdict.yaml.");
  }

  void countStranger() {
    tally.strangers++;
  }

  void countKnown() {
    tally.known++;
  }

  /** Takes an alert of which no end is in a known network. */
  void vote(IdsAlert alert, SignatureKind kind) {
    Address source = alert.source();
    Address destination = alert.destination();
    boolean client = kind.side().equals(SignatureKind.CLIENT);
    if (kind.noise()
        || destination == null
        || (!client && tally.strangers <= MAJORITY * tally.known)) {
      return;
    }
    boolean sourceGuarded = source != null && client != kind.isReply(alert);
    Address guarded = sourceGuarded ? requireNonNull(source) : destination;
    Address other = sourceGuarded ? destination : source;
    if (isUnfit(guarded)) {
      return;
    }
    boolean apart = other != null && !Network.around(guarded).contains(other);
    if (other != null && apart && votesOf(other) > Math.max(0, votesOf(guarded)) + 1) {
      // A guarded host attacks a stranger, or the signature was misread.
      add(other, -1);
      return;
    }
    votes.put(Network.around(guarded).base(), Math.clamp(votesOf(guarded) + 2L, 1, MOST_VOTES));
    if (other != null && apart && votesOf(other) > 0) {
      add(other, -1);
    }
  }

  private void add(Address address, int change) {
    votes.put(Network.around(address).base(), votesOf(address) + change);
  }

  private int votesOf(Address address) {
    return requireNonNullElse(votes.get(Network.around(address).base()), 0);
  }

  private static boolean isUnfit(Address address) {
    return NO_SITES.stream().anyMatch(network -> network.contains(address));
  }
}
