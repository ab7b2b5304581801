package org.netverdict.app.service;

import java.util.HashMap;
import java.util.Map;
import org.netverdict.core.config.Section;
import org.netverdict.routes.ListenAddress;

/** Finds ports and files that two entries of a configuration would both claim. */
final class Clashes {
  private final Map<String, String> owners = new HashMap<>();

  private Clashes() {}

  /** Reports each second claim at its line. */
  static void report(Section settings) {
    Clashes clashes = new Clashes();
    clashes.claimPort(settings, "http", "tcp", "the monitoring port");
    Section inputs = settings.section("inputs");
    for (String name : inputs.keys()) {
      Section input = inputs.section(name);
      clashes.claimPort(input, "udp", "udp", "the input " + name);
      clashes.claimPort(input, "tcp", "tcp", "the input " + name);
      clashes.claimPort(input, "http", "tcp", "the input " + name);
      clashes.claimPath(input, "file", "the input " + name);
      clashes.claimPath(input, "directory", "the input " + name);
    }
    Section outputs = settings.section("outputs");
    outputs
        .keys()
        .forEach(name -> clashes.claimPath(outputs.section(name), "file", "the output " + name));
  }

  private void claimPort(Section entry, String key, String protocol, String owner) {
    entry
        .get(key, ListenAddress::parse)
        .ifPresent(address -> claim(entry, key, protocol + " " + address, owner));
  }

  private void claimPath(Section entry, String key, String owner) {
    entry.path(key).ifPresent(path -> claim(entry, key, path.normalize().toString(), owner));
  }

  private void claim(Section entry, String key, String thing, String owner) {
    String first = owners.putIfAbsent(thing, owner);
    if (first != null) {
      entry.problem(key, thing + " is also used by " + first);
    }
  }
}
