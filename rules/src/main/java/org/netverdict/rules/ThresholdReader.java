package org.netverdict.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Words;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.TypedText;

/** Lays the site's {@code thresholds.yaml} and {@code --set} over what the packs declare. */
final class ThresholdReader {
  private static final String OWN = "custom.";
  private static final Set<String> NOT_THRESHOLDS =
      Set.of("networks", "cells", "assets", "disabled");

  private final Site site;
  private final Problems problems;
  private final Map<String, Threshold> declared;
  private final Map<String, Double> values = new HashMap<>();
  private final Map<String, List<ThresholdTable.Local>> locals = new HashMap<>();
  private final Map<String, String> disabled = new TreeMap<>();

  ThresholdReader(Map<String, Threshold> shipped, Site site, Problems problems) {
    this.declared = new LinkedHashMap<>(shipped);
    this.site = site;
    this.problems = problems;
  }

  void readSite(Section file) {
    for (String key : file.keys()) {
      if (!NOT_THRESHOLDS.contains(key)) {
        file.node(key).ifPresent(node -> read(key, node, true, values::put));
      }
    }
    readLocal(file.section("networks"), name -> List.of(new Scope(Network.parse(name), "")));
    readLocal(file.section("cells"), this::cell);
    readLocal(file.section("assets"), this::asset);
    String place = file.node("disabled").map(Node::place).orElse("");
    file.list("disabled", String::strip)
        .forEach(rule -> disabled.put(TypedText.composed(rule), place));
  }

  /** Applies {@code --set}, which holds everywhere. */
  void override(String key, String value) {
    read(
        key,
        new Node.Text("--set " + Words.printable(key + "=" + value), value.strip()),
        false,
        (_, number) -> {
          values.put(key, number);
          locals.remove(key);
        });
  }

  /** Returns the rules that are switched off, each with the place that says so. */
  Map<String, String> disabled() {
    return disabled;
  }

  ThresholdTable table() {
    return new ThresholdTable(declared, values, locals);
  }

  private record Scope(@Nullable Network network, String cell) {}

  private void readLocal(Section parts, Function<String, List<Scope>> finder) {
    for (String name : parts.keys()) {
      try {
        List<Scope> scopes = finder.apply(name);
        BiConsumer<String, Double> sink =
            (key, value) ->
                scopes.forEach(scope ->
                    locals
                        .computeIfAbsent(key, _ -> new ArrayList<>())
                        .add(new ThresholdTable.Local(scope.network(), scope.cell(), value)));
        Section part = parts.section(name);
        part.keys().forEach(key -> part.node(key).ifPresent(node -> read(key, node, false, sink)));
      } catch (IllegalArgumentException e) {
        parts.problem(name, String.valueOf(e.getMessage()));
      }
    }
  }

  private List<Scope> cell(String name) {
    List<Scope> scopes = new ArrayList<>(List.of(new Scope(null, name)));
    if (name.contains("/") && !site.cells().containsKey(name)) {
      scopes.add(new Scope(Network.parse(name), name));
    } else if (!site.cells().isEmpty() && !site.cells().containsKey(name)) {
      // With none configured, the names are those of a table of scan responses.
      throw new IllegalArgumentException(
          "the configuration has no such cell" + Words.suggestion(name, site.cells().keySet()));
    }
    site.cells()
        .getOrDefault(name, List.of())
        .forEach(network -> scopes.add(new Scope(network, name)));
    return scopes;
  }

  private List<Scope> asset(String name) {
    List<Scope> scopes =
        site.assets().values().stream()
            .filter(asset -> TypedText.composed(asset.name()).equals(name))
            .map(asset -> new Scope(Network.parse(asset.address().toString()), ""))
            .toList();
    if (scopes.isEmpty() && Address.tryParse(name) == null) {
      List<String> names = site.assets().values().stream().map(Asset::name).toList();
      throw new IllegalArgumentException(
          "this is no address, and the configuration has no such asset"
              + Words.suggestion(name, names));
    }
    return scopes.isEmpty() ? List.of(new Scope(Network.parse(name), "")) : scopes;
  }

  private void read(String key, Node node, boolean mayDeclare, BiConsumer<String, Double> sink) {
    if (node instanceof Node.Entries group) {
      group.entries().forEach((name, child) -> read(key + "." + name, child, mayDeclare, sink));
      return;
    }
    if (mayDeclare && key.startsWith(OWN)) {
      declared.put(key, Threshold.unbounded(key, 0));
    }
    Threshold threshold = declared.get(key);
    if (threshold == null) {
      problems.add(node.place(), ThresholdTable.unknown(key, declared.keySet()));
      return;
    }
    try {
      sink.accept(key, threshold.parse(node instanceof Node.Text text ? text.value() : "a list"));
    } catch (IllegalArgumentException e) {
      problems.add(node.place(), key + ": " + e.getMessage());
    }
  }
}
