package org.netverdict.app.cluster;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.netverdict.app.config.Configuration;
import org.netverdict.cluster.ClusterSettings;
import org.netverdict.core.config.Section;

/**
 * What the configuration asks of this process as a member of a cluster.
 *
 * @param owners the member that reads an input, for those that not all members read
 * @param rescanner the member that keeps the rescan list
 * @param responder the member that runs the playbooks
 * @param paths the files and folders that each input reads
 */
public record Role(
    ClusterSettings settings,
    Map<String, String> owners,
    Optional<String> rescanner,
    Optional<String> responder,
    Map<String, Path> paths) {

  /**
   * Reads the {@code cluster} section and the inputs' {@code member} keys, if there is a cluster.
   */
  public static Optional<Role> from(Configuration configuration) {
    if (!configuration.isClustered()) {
      return Optional.empty();
    }
    Section cluster = configuration.settings().section("cluster");
    ClusterSettings settings = ClusterSettings.from(cluster);
    Optional<String> rescanner = cluster.get("rescan_member", ClusterSettings::name);
    if (configuration.scan().scheduled() && !cluster.keys().contains("rescan_member")) {
      cluster.problem(
          "rescan_member", "scan.rescan is on, so name the one member that is to run Nmap");
    }
    Optional<String> responder = cluster.get("playbook_member", ClusterSettings::name);
    if (!configuration.settings().section("responders").keys().isEmpty()
        && !cluster.keys().contains("playbook_member")) {
      cluster.problem(
          "playbook_member",
          "there are responders, so name the one member that is to run the playbooks");
    }
    Map<String, String> owners = new TreeMap<>();
    Map<String, Path> paths = new TreeMap<>();
    Section inputs = configuration.settings().section("inputs");
    for (String name : inputs.keys()) {
      Section input = inputs.section(name);
      input.get("member", ClusterSettings::name).ifPresent(member -> owners.put(name, member));
      input.path("file").or(() -> input.path("directory")).ifPresent(path -> paths.put(name, path));
      if (input.keys().contains("elasticsearch") && !input.keys().contains("member")) {
        input.problem(
            "member", "every member would read the same documents; name the one that is to");
      }
    }
    if ((rescanner.isPresent() || responder.isPresent() || !owners.isEmpty())
        && !cluster.keys().contains("member")) {
      cluster.problem(
          "member", "some work is left to a named member, so each needs a name, such as ${MEMBER}");
    }
    return Optional.of(new Role(settings, owners, rescanner, responder, paths));
  }

  public boolean reads(String input) {
    return !owners.containsKey(input) || isNamed(owners.get(input));
  }

  public boolean runsPlaybooks() {
    return responder.filter(this::isNamed).isPresent();
  }

  public boolean keepsRescanList() {
    return rescanner.filter(this::isNamed).isPresent();
  }

  /** Returns the names of the members without which some work is not done. */
  List<String> needed() {
    return Stream.of(owners.values().stream(), rescanner.stream(), responder.stream())
        .flatMap(names -> names)
        .distinct()
        .sorted()
        .toList();
  }

  /** Returns what no other member may have. Two that read one file would count its events twice. */
  List<String> claims(String host) {
    List<String> claims = new ArrayList<>();
    settings
        .member()
        .ifPresent(
            name -> claims.add("the name " + name + "; give this one another cluster.member"));
    paths.forEach((input, path) -> {
      if (reads(input)) {
        claims.add(
            "%s on %s as an input; leave it to one of the two with the input's key \"member\""
                .formatted(path.toAbsolutePath().normalize(), host));
      }
    });
    return claims;
  }

  private boolean isNamed(String name) {
    return settings.member().filter(name::equals).isPresent();
  }
}
