package org.netverdict.app.config;

import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;

/**
 * The {@code scan} section: what may be probed, how fast, and when it is scanned again.
 *
 * @param networks the only addresses that are ever probed; empty unless the file lists some
 * @param natRate packets a second for {@code scan nat}
 * @param scheduled whether {@code run} rescans by itself
 * @param ports Nmap's list of TCP ports for a rescan; empty for its 100 commonest
 * @param soon the wait before a terminal with low SNR is scanned again
 * @param quietHour the hour of the day at which a congested cell is scanned again
 * @param otherTime the wait before an address with no connection is scanned again
 * @param maxTries how many inconclusive scans in a row end a host's rescans
 */
public record ScanSettings(
    List<Network> networks,
    String nmap,
    int natRate,
    boolean scheduled,
    int rescanRate,
    String ports,
    Duration soon,
    int quietHour,
    ZoneId zone,
    Duration otherTime,
    int maxTries) {

  /** Half of the lowest flood threshold that the NAT paper lists, 10 UDP packets a second. */
  private static final int NAT_RATE = 5;

  static ScanSettings from(Section settings, Site site) {
    Section scan = settings.section("scan");
    List<Network> networks = scan.list("networks", Network::parse);
    if (networks.isEmpty()) {
      // As written only: the private ranges that home_networks defaults to are nobody's consent.
      networks = settings.node("home_networks").isPresent() ? site.homeNetworks() : List.of();
    }
    boolean scheduled = scan.get("rescan", Values::flag).orElse(false);
    if (scheduled && networks.isEmpty()) {
      scan.problem("rescan", "list the networks that are yours to probe under scan.networks");
    }
    return new ScanSettings(
        networks,
        scan.get(
                "nmap",
                name ->
                    name.contains("/")
                        ? scan.folder().resolve(name).toAbsolutePath().toString()
                        : name)
            .orElse("nmap"),
        scan.get("nat_rate", Values.integer(1, 100_000)).orElse(NAT_RATE),
        scheduled,
        scan.get("rescan_rate", Values.integer(1, 100_000)).orElse(100),
        scan.get("rescan_ports", ScanSettings::ports).orElse(""),
        scan.get("soon", Values::duration).orElse(Duration.ofMinutes(5)),
        scan.get("quiet_hour", Values.integer(0, 23)).orElse(3),
        scan.get("timezone", Values::zone).orElse(ZoneOffset.UTC),
        scan.get("other_time", Values::duration).orElse(Duration.ofHours(7)),
        scan.get("max_tries", Values.integer(1, 1000)).orElse(5));
  }

  public boolean permits(Address address) {
    return networks.stream().anyMatch(network -> network.contains(address));
  }

  /** Throws {@link UserError} unless the configuration lists networks that may be probed. */
  public void requireNetworks() {
    if (networks.isEmpty()) {
      throw new UserError(
          "nothing is probed until netverdict.yaml lists your own networks, as in  scan: {networks:"
              + " [10.20.0.0/22]}");
    }
  }

  private static String ports(String text) {
    String list = text.replace(" ", "");
    if (!Stream.of(list.split(",", -1))
        .allMatch(range -> range.matches("[0-9]{1,5}(-[0-9]{1,5})?"))) {
      throw new IllegalArgumentException(
          Words.quoted(text) + " is not a list of ports such as 22,80,8000-8100");
    }
    return list;
  }
}
