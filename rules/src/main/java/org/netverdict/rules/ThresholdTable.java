package org.netverdict.rules;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.Thresholds;

/** The thresholds in force. An asset's value beats a network's or cell's, the narrowest first. */
final class ThresholdTable implements Thresholds {
  /** A value for part of the site: a network, a cell's name, or both. */
  record Local(@Nullable Network network, String cell, double value) {
    int narrowness() {
      return network == null ? -1 : network.prefix();
    }

    boolean covers(Subject subject, String ownCell) {
      if (network == null) {
        return cell.equals(ownCell);
      }
      Address location = subject.location();
      Network own = subject.network();
      return location != null
          && network.contains(location)
          && (own == null || own.prefix() >= network.prefix());
    }
  }

  /** One key's site-wide value and its exceptions. */
  record Setting(double value, List<Local> locals) {
    double at(Subject subject, String cell) {
      for (int i = 0; i < locals.size(); i++) {
        if (locals.get(i).covers(subject, cell)) {
          return locals.get(i).value();
        }
      }
      return value;
    }
  }

  private final Map<String, Threshold> declared;
  private final Map<String, Setting> settings = new HashMap<>();

  ThresholdTable(
      Map<String, Threshold> declared,
      Map<String, Double> values,
      Map<String, List<Local>> locals) {
    this.declared = declared;
    Comparator<Local> narrowestFirst = Comparator.comparingInt(Local::narrowness).reversed();
    declared.forEach((key, threshold) ->
        settings.put(
            key,
            new Setting(
                values.getOrDefault(key, threshold.value()),
                locals.getOrDefault(key, List.of()).stream().sorted(narrowestFirst).toList())));
  }

  @Override
  public double of(String key) {
    return setting(key).value();
  }

  @Override
  public double of(Fact fact, String key) {
    return at(fact.subject(), fact.cell(), key);
  }

  @Override
  public double at(Subject subject, String cell, String key) {
    return setting(key).at(subject, cell);
  }

  @Override
  public double lowest(String key) {
    Setting setting = setting(key);
    return setting.locals().stream().mapToDouble(Local::value).reduce(setting.value(), Math::min);
  }

  private Setting setting(String key) {
    Setting setting = settings.get(key);
    if (setting == null) {
      throw new IllegalArgumentException(unknown(key, settings.keySet()));
    }
    return setting;
  }

  Collection<Threshold> declared() {
    return declared.values();
  }

  String fingerprint() {
    return new TreeMap<>(settings).toString();
  }

  static String unknown(String key, Set<String> keys) {
    String pack = key.substring(0, key.indexOf('.') + 1);
    List<String> siblings =
        keys.stream().filter(known -> !pack.isEmpty() && known.startsWith(pack)).toList();
    String hint =
        siblings.isEmpty()
            ? Words.nearest(key, keys)
                .map(near -> "; did you mean \"" + near + "\"?")
                .orElse("; the site's own go under \"custom:\" in thresholds.yaml")
            : Words.suggestion(key, siblings);
    return "unknown threshold " + Words.quoted(key) + hint;
  }
}
