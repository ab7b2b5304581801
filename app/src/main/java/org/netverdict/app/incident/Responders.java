package org.netverdict.app.incident;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.scan.NmapResponder;
import org.netverdict.connectors.responder.BlockListFile;
import org.netverdict.connectors.responder.GoBgp;
import org.netverdict.connectors.responder.HttpResponder;
import org.netverdict.connectors.responder.Nftables;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.playbook.ResponderKind;
import org.netverdict.routes.Kinds;
import org.netverdict.routes.workflow.BlockFeed;
import org.netverdict.routes.workflow.ResponderSettings;
import org.netverdict.routes.workflow.RouteResponder;
import tools.jackson.databind.json.JsonMapper;

/** Reads the {@code responders} section. Mistakes go to the configuration's problems. */
public final class Responders {
  private static final int MESSAGES_PER_MINUTE = 20;
  private static final Set<ResponderKind> ENFORCERS =
      Set.of(
          ResponderKind.BLOCKLIST,
          ResponderKind.NFTABLES,
          ResponderKind.FLOWSPEC,
          ResponderKind.BLACKHOLE);

  private Responders() {}

  public static List<ResponderSettings> all(Configuration configuration) {
    return read(configuration, Set.of(ResponderKind.values()));
  }

  /** Reads those that need neither a secret nor a running service. */
  static List<ResponderSettings> enforcers(Configuration configuration) {
    return read(configuration, ENFORCERS);
  }

  private static List<ResponderSettings> read(
      Configuration configuration, Set<ResponderKind> wanted) {
    Section named = configuration.settings().section("responders");
    List<String> keys = Stream.of(ResponderKind.values()).map(ResponderKind::key).toList();
    Map<String, String> owners = new HashMap<>();
    List<ResponderSettings> all = new ArrayList<>();
    for (String name : named.keys()) {
      ResponderKind kind =
          Kinds.pick(named, name, keys)
              .map(Values.oneOf(ResponderKind.class))
              .filter(wanted::contains)
              .orElse(null);
      if (kind == null) {
        continue;
      }
      Section settings = named.section(name);
      boolean enforces = ENFORCERS.contains(kind);
      String other = enforces ? owners.putIfAbsent(holding(kind, settings), name) : null;
      if (other != null) {
        settings.problem(
            kind.key(),
            "the responder " + other + " has the same, and each would remove the other's blocks");
      }
      all.add(
          new ResponderSettings(
              name,
              kind,
              responder(kind, settings, configuration),
              enforces
                  ? 0
                  : settings
                      .get("max_per_minute", Values.integer(1, 6000))
                      .orElse(MESSAGES_PER_MINUTE),
              kind == ResponderKind.BLOCKLIST ? BlockFeed.from(settings) : Optional.empty()));
    }
    return all;
  }

  private static Responder responder(
      ResponderKind kind, Section settings, Configuration configuration) {
    return switch (kind) {
      case BLOCKLIST -> new BlockListFile(blockList(settings, configuration));
      case NFTABLES -> new Nftables(settings);
      case FLOWSPEC, BLACKHOLE -> new GoBgp(kind, settings);
      case HTTP -> new HttpResponder(settings);
      case ROUTES ->
          new RouteResponder(settings, values -> JsonMapper.shared().writeValueAsString(values));
      case NMAP -> new NmapResponder(settings, configuration.scan());
    };
  }

  /** The file is replaced whole, so it must be nothing else's. */
  private static Path blockList(Section settings, Configuration configuration) {
    Path file = settings.path("blocklist").orElse(settings.folder());
    for (String group : List.of("inputs", "outputs")) {
      Section others = configuration.settings().section(group);
      for (String name : others.keys()) {
        Section other = others.section(name);
        if (other.keys().contains("file")
            && other.path("file").map(Responders::whole).equals(Optional.of(whole(file)))) {
          settings.problem("blocklist", "this is also the file of " + group + "." + name);
        }
      }
    }
    return file;
  }

  private static String holding(ResponderKind kind, Section settings) {
    return kind == ResponderKind.BLOCKLIST
        ? settings.path(kind.key()).map(Responders::whole).toString()
        : kind.key()
            + settings.text(kind.key())
            + (kind == ResponderKind.NFTABLES ? "" : settings.text("mark").orElse("1"));
  }

  private static Path whole(Path file) {
    return file.toAbsolutePath().normalize();
  }
}
