package org.netverdict.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.netverdict.core.Fingerprint;

/** The rule files, threshold overrides and models that all members judge with, as one version. */
public final class Edition {
  private final SortedMap<String, byte[]> rules = new TreeMap<>();
  private final SortedMap<String, String> overrides = new TreeMap<>();
  private final SortedMap<String, byte[]> models = new TreeMap<>();
  private String fingerprint = "";

  private Edition() {}

  /** Takes the contents of rule files by their paths in the folder, and of models by analysis. */
  public static Edition of(
      Map<String, byte[]> rules, Map<String, String> overrides, Map<String, byte[]> models) {
    Edition edition = new Edition();
    edition.rules.putAll(rules);
    edition.overrides.putAll(overrides);
    edition.models.putAll(models);
    edition.fingerprint =
        Fingerprint.of(hashes(edition.rules), edition.overrides, hashes(edition.models));
    return edition;
  }

  public Map<String, byte[]> rules() {
    return Collections.unmodifiableMap(rules);
  }

  public Map<String, String> overrides() {
    return Collections.unmodifiableMap(overrides);
  }

  public Map<String, byte[]> models() {
    return Collections.unmodifiableMap(models);
  }

  String fingerprint() {
    return fingerprint;
  }

  private static List<String> hashes(SortedMap<String, byte[]> files) {
    return files.entrySet().stream()
        .map(file -> file.getKey() + "=" + Fingerprint.ofBytes(file.getValue()))
        .toList();
  }
}
