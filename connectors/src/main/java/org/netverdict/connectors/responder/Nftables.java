package org.netverdict.connectors.responder;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.netverdict.core.Address;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.incident.Action;
import org.netverdict.core.playbook.PacketFilter;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;

/**
 * A table of netverdict's own in the kernel's firewall, replaced in one transaction. Each block
 * carries its end, so the kernel lifts it even if netverdict never runs again.
 */
public final class Nftables implements Responder.Enforcer {
  private static final String MARK = "comment \"written by netverdict\"";

  private final String table;
  private final ExternalProgram nft;
  private List<String> written = List.of();
  private String listing = "";

  public Nftables(Section settings) {
    table = "inet " + settings.required("nftables", Nftables::tableName).orElse("netverdict");
    nft =
        new ExternalProgram(
            List.of(settings.text("program").orElse("nft")),
            "install nftables, or give its path as \"program\"");
  }

  @Override
  public String check() throws IOException {
    present();
    return "nft works, and the table " + table + " is netverdict's or free";
  }

  @Override
  public void enforce(List<PlannedAction> blocks, List<PlannedAction> lifted) throws IOException {
    List<String> wanted =
        blocks.stream().map(block -> block.id() + block.action().until()).toList();
    String present = present();
    if (present.isEmpty() || !present.equals(listing) || !wanted.equals(written)) {
      nft.run(script(blocks, Instant.now()), List.of("-f", "-"));
      written = wanted;
      listing = present();
    }
  }

  /** Returns the table as it is, or empty text. One that someone else made is never touched. */
  private String present() throws IOException {
    if (nft.run("", List.of("list", "tables")).lines().noneMatch(("table " + table)::equals)) {
      return "";
    }
    String text = nft.run("", List.of("--stateless", "list table " + table));
    if (!text.contains(MARK)) {
      throw new IOException(
          "the table "
              + table
              + " is not netverdict's, and is left alone; name one that does not exist yet");
    }
    return text;
  }

  /**
   * The chains come before fragments are joined and connections tracked, which a flood would fill.
   */
  String script(List<PlannedAction> blocks, Instant now) {
    Map<Address, Instant> ends = new TreeMap<>();
    StringBuilder filters = new StringBuilder();
    for (PlannedAction block : blocks) {
      Instant until = block.action().until();
      if (block.action().kind() != Action.Kind.FILTER) {
        ends.merge(
            Address.parse(block.action().target()),
            until,
            (one, other) -> one.isAfter(other) ? one : other);
      }
      for (PacketFilter filter : block.filters()) {
        matches(filter)
            .forEach(match ->
                filters
                    .append("meta time < ")
                    .append(until.getEpochSecond() + 1)
                    .append(' ')
                    .append(match)
                    .append(" counter drop\n"));
      }
    }
    return """
    add table %1$s
    delete table %1$s
    table %1$s {
      %2$s
      set blocked4 { type ipv4_addr; flags timeout; %3$s}
      set blocked6 { type ipv6_addr; flags timeout; %4$s}
      chain arriving {
        type filter hook prerouting priority -450; policy accept;
        ip saddr @blocked4 counter drop
        ip daddr @blocked4 counter drop
        ip6 saddr @blocked6 counter drop
        ip6 daddr @blocked6 counter drop
        %5$s
      }
      chain leaving {
        type filter hook output priority -450; policy accept;
        ip daddr @blocked4 counter drop
        ip6 daddr @blocked6 counter drop
      }
    }
    """
        .formatted(table, MARK, elements(ends, true, now), elements(ends, false, now), filters);
  }

  private static String elements(Map<Address, Instant> ends, boolean v4, Instant now) {
    List<String> elements = new ArrayList<>();
    ends.forEach((address, until) -> {
      if (address.isV4() == v4) {
        // Some releases of nft refuse a large number of seconds.
        long seconds = Math.max(1, Duration.between(now, until).toSeconds() + 1);
        elements.add(address + " timeout " + seconds / 86_400 + "d" + seconds % 86_400 + "s");
      }
    });
    return elements.isEmpty() ? "" : "elements = " + set(elements) + "; ";
  }

  private static List<String> matches(PacketFilter filter) {
    boolean v4 = filter.destination().base().isV4();
    String ip = v4 ? "ip" : "ip6";
    List<String> terms = new ArrayList<>(List.of(ip + " daddr " + filter.destination()));
    if (!filter.sources().isEmpty()) {
      terms.add(ip + " saddr " + set(filter.sources()));
    }
    terms.add(
        "meta l4proto "
            + (filter.protocols().isEmpty()
                ? "!= " + set(PacketFilter.USUAL_PROTOCOLS)
                : set(filter.protocols())));
    boolean ports = !filter.sourcePorts().isEmpty() || !filter.destinationPorts().isEmpty();
    if (filter.laterFragments()) {
      terms.add(v4 ? "ip frag-off & 0x1fff != 0" : "frag frag-off != 0");
    } else if (v4 && ports) {
      // Older kernels take a later fragment's first bytes for ports.
      terms.add("ip frag-off & 0x1fff == 0");
    }
    if (!filter.sourcePorts().isEmpty()) {
      terms.add("th sport " + set(filter.sourcePorts()));
    }
    if (!filter.destinationPorts().isEmpty()) {
      terms.add("th dport " + set(filter.destinationPorts()));
    }
    if (filter.longest() > 0) {
      terms.add("meta length >= " + filter.shortest() + " meta length <= " + filter.longest());
    }
    String common = String.join(" ", terms);
    return filter.flags().isEmpty()
        ? List.of(common)
        : filter.flags().stream()
            .map(test ->
                "%s tcp flags & 0x%x == 0x%x"
                    .formatted(common, test.set() | test.clear(), test.set()))
            .toList();
  }

  private static String set(List<?> values) {
    return values.stream()
        .map(String::valueOf)
        .distinct()
        .collect(Collectors.joining(", ", "{ ", " }"));
  }

  private static String tableName(String name) {
    if (!name.matches("[A-Za-z][A-Za-z0-9_]{0,30}")) {
      throw new IllegalArgumentException(
          "expected the name of a table for netverdict alone, such as netverdict, not "
              + Words.quoted(name));
    }
    return name;
  }
}
