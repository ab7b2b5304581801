package org.netverdict.core;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a site says about one of its hosts, or about all hosts of a network.
 *
 * @param address a single host is a /32 or /128
 * @param name empty if none is given; so is the owner
 */
public record Asset(
    Network address,
    String name,
    Set<Integer> missionPorts,
    Severity criticality,
    @Nullable Role role,
    String owner,
    List<String> tags) {

  /** A job that makes a host's traffic look unlike that of others. */
  public enum Role {
    SCANNER,
    RESOLVER,
    PROXY,
    GATEWAY,
    MAIL,
    BACKUP;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
      return word;
    }
  }
}
