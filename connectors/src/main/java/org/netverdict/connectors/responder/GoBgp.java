package org.netverdict.connectors.responder;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.core.Address;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Network;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.incident.Action;
import org.netverdict.core.playbook.PacketFilter;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.playbook.ResponderKind;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Routes that a GoBGP daemon announces to its peers: Flowspec rules, or blackhole routes. A large
 * community marks each as netverdict's and holds a hash of it, so the daemon's table alone says
 * what is to be added and withdrawn.
 */
public final class GoBgp implements Responder.Enforcer {
  /** A number from the private range. */
  private static final long OWNER = 4_230_000_000L;

  private static final int LARGE_COMMUNITIES = 32;
  private static final Pattern COMPONENT = Pattern.compile("\\[([a-z-]+): ([^]]+)]");

  /** What picks a route out, and what is said of it. */
  private record Route(boolean v4, List<String> match, List<String> attributes) {
    long hash() {
      return Long.parseLong(Fingerprint.of(match, attributes).substring(0, 8), 16);
    }
  }

  private final boolean flowspec;
  private final ServerUrl daemon;
  private final ExternalProgram gobgp;
  private final int mark;
  private final List<String> communities;
  private final Address nextHop;
  private final Address nextHop6;

  public GoBgp(ResponderKind kind, Section settings) {
    flowspec = kind == ResponderKind.FLOWSPEC;
    daemon = settings.required(kind.key(), ServerUrl.parser("grpc")).orElse(ServerUrl.INVALID);
    List<String> command =
        new ArrayList<>(
            List.of(
                settings.text("program").orElse("gobgp"),
                "-u",
                daemon.host(),
                "-p",
                Integer.toString(daemon.port(50_051))));
    settings
        .path("ca_file")
        .ifPresent(file -> command.addAll(List.of("--tls", "--tls-ca-file", file.toString())));
    gobgp = new ExternalProgram(command, "install GoBGP, or give its path as \"program\"");
    mark = settings.get("mark", Values.integer(0, Integer.MAX_VALUE)).orElse(1);
    List<String> named = settings.list("communities", GoBgp::community);
    communities = named.isEmpty() && !flowspec ? List.of("65535:666", "no-export") : named;
    Address discard = Address.parse("192.0.2.1");
    Address discard6 = Address.parse("100::1");
    nextHop = flowspec ? discard : settings.get("next_hop", Address::parse).orElse(discard);
    nextHop6 = flowspec ? discard6 : settings.get("next_hop6", Address::parse).orElse(discard6);
  }

  @Override
  public String check() throws IOException {
    table(true);
    return "GoBGP at " + daemon.host() + " answers";
  }

  @Override
  public void enforce(List<PlannedAction> blocks, List<PlannedAction> lifted) throws IOException {
    List<Route> wanted = blocks.stream().flatMap(this::routes).distinct().toList();
    List<IOException> failures = new ArrayList<>();
    for (boolean v4 : List.of(true, false)) {
      Map<Long, Route> missing = new LinkedHashMap<>();
      wanted.stream()
          .filter(route -> route.v4() == v4)
          .forEach(route -> missing.put(route.hash(), route));
      for (Map.Entry<String, JsonNode> entry : table(v4).properties()) {
        List<String> match = matchOf(entry.getKey());
        for (JsonNode path :
            entry.getValue().values().stream().filter(path -> !path.has("neighbor-ip")).toList()) {
          OptionalLong hash = hashOf(path);
          if (hash.isEmpty()) {
            // The operator's own route would be replaced by ours, and later withdrawn with it.
            missing.values().removeIf(route -> route.match().equals(match));
          } else if (missing.remove(hash.getAsLong()) == null) {
            change(v4, "del", match, failures);
          }
        }
      }
      missing.forEach((hash, route) ->
          change(
              v4,
              "add",
              Stream.of(
                      route.match(),
                      route.attributes(),
                      List.of("large-community", OWNER + ":" + mark + ":" + hash))
                  .flatMap(List::stream)
                  .toList(),
              failures));
    }
    if (!failures.isEmpty()) {
      throw failures.getFirst();
    }
  }

  /** One route that the daemon refuses must not keep the others from being withdrawn. */
  private void change(boolean v4, String verb, List<String> words, List<IOException> failures) {
    try {
      gobgp.run(
          "",
          Stream.concat(Stream.of("global", "rib", "-a", family(v4), verb), words.stream())
              .toList());
    } catch (IOException e) {
      failures.add(e);
    }
  }

  private JsonNode table(boolean v4) throws IOException {
    try {
      return JsonMapper.shared()
          .readTree(gobgp.run("", List.of("-j", "global", "rib", "-a", family(v4))));
    } catch (IOException | JacksonException e) {
      String reason = String.valueOf(e.getMessage());
      if (reason.contains("not supported") || reason.contains("not found")) {
        return JsonMapper.shared().createObjectNode();
      }
      throw new IOException(
          "cannot read the routes of GoBGP at "
              + daemon.host()
              + ":"
              + daemon.port(50_051)
              + ": "
              + (reason.contains("deadline exceeded") ? "it does not answer" : reason),
          e);
    }
  }

  private String family(boolean v4) {
    return (v4 ? "ipv4" : "ipv6") + (flowspec ? "-flowspec" : "");
  }

  private OptionalLong hashOf(JsonNode path) {
    return path.path("attrs").values().stream()
        .filter(attribute -> attribute.path("type").asInt(0) == LARGE_COMMUNITIES)
        .flatMap(attribute -> attribute.path("value").values().stream())
        .filter(community ->
            community.path("ASN").asLong(0) == OWNER
                && community.path("LocalData1").asLong(-1) == mark)
        .mapToLong(community -> community.path("LocalData2").asLong(0))
        .findFirst();
  }

  /** Turns the name under which GoBGP lists a route into the words that add or withdraw it. */
  private List<String> matchOf(String name) {
    if (!flowspec) {
      return List.of(name);
    }
    return Stream.concat(
            Stream.of("match"),
            COMPONENT
                .matcher(name)
                .results()
                .flatMap(part ->
                    Stream.of(part.group(1), part.group(2).replaceFirst("(/\\d+)/0$", "$1"))))
        .toList();
  }

  private Stream<Route> routes(PlannedAction block) {
    List<String> attributes = new ArrayList<>();
    if (!communities.isEmpty()) {
      attributes.addAll(List.of("community", String.join(",", communities)));
    }
    if (flowspec) {
      attributes.addAll(0, List.of("then", "discard"));
    }
    if (block.action().kind() == Action.Kind.FILTER) {
      return block.filters().stream()
          .flatMap(filter ->
              matches(filter)
                  .map(match -> new Route(filter.destination().base().isV4(), match, attributes)));
    }
    Address host = Address.parse(block.action().target());
    String prefix = Network.of(host).toString();
    if (flowspec) {
      return Stream.of("source", "destination")
          .map(end -> new Route(host.isV4(), List.of("match", end, prefix), attributes));
    }
    attributes.addAll(List.of("nexthop", (host.isV4() ? nextHop : nextHop6).toString()));
    return Stream.of(new Route(host.isV4(), List.of(prefix), attributes));
  }

  /** A Flowspec rule has one source at most. */
  private static Stream<List<String>> matches(PacketFilter filter) {
    List<String> rest = new ArrayList<>();
    rest.add("protocol");
    rest.add(
        filter.protocols().isEmpty()
            ? joined(PacketFilter.USUAL_PROTOCOLS, "!=", "&")
            : joined(filter.protocols(), "==", " "));
    if (!filter.destinationPorts().isEmpty()) {
      rest.addAll(List.of("destination-port", joined(filter.destinationPorts(), "==", " ")));
    }
    if (!filter.sourcePorts().isEmpty()) {
      rest.addAll(List.of("source-port", joined(filter.sourcePorts(), "==", " ")));
    }
    if (!filter.flags().isEmpty()) {
      rest.addAll(
          List.of(
              "tcp-flags",
              filter.flags().stream().map(GoBgp::flags).collect(Collectors.joining(" "))));
    }
    if (filter.longest() > 0) {
      rest.addAll(List.of("packet-length", ">=" + filter.shortest() + "&<=" + filter.longest()));
    }
    if (filter.laterFragments()) {
      rest.addAll(List.of("fragment", "is-fragment"));
    }
    List<String> to = List.of("match", "destination", filter.destination().toString());
    Stream<List<String>> sources =
        filter.sources().isEmpty()
            ? Stream.of(List.of())
            : filter.sources().stream()
                .map(source -> List.of("source", Network.of(source).toString()));
    return sources.map(from -> Stream.of(to, from, rest).flatMap(List::stream).toList());
  }

  private static String flags(PacketFilter.FlagTest test) {
    return Stream.of("=" + letters(test.set()), "!" + letters(test.clear()))
        .filter(part -> part.length() > 1)
        .collect(Collectors.joining("&"));
  }

  private static String letters(int bits) {
    return PacketFilter.flagNames(bits).stream()
        .map(name -> name.substring(0, 1).toUpperCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  private static String joined(List<Integer> numbers, String operator, String separator) {
    return numbers.stream()
        .sorted()
        .distinct()
        .map(number -> operator + number)
        .collect(Collectors.joining(separator));
  }

  private static String community(String text) {
    if (!text.matches("\\d{1,5}:\\d{1,5}|no-export|no-advertise|blackhole")) {
      throw new IllegalArgumentException(
          "expected a community such as 65535:666 or no-export, not " + Words.quoted(text));
    }
    return text;
  }
}
