package org.netverdict.routes;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;

/** Finds the one key that says what kind of input or output an entry is. */
public final class Kinds {
  private Kinds() {}

  /** Returns the entry's kind, or nothing after reporting why it has none. */
  public static Optional<String> pick(Section entries, String name, Collection<String> kinds) {
    Section settings = entries.section(name);
    if (!name.matches("[\\p{L}\\p{N}_.-]{1,64}")) {
      entries.problem(name, "a name has up to 64 letters, digits, dots, dashes and underscores");
    }
    List<String> written = kinds.stream().filter(settings::has).toList();
    if (written.size() == 1 && settings.node(written.get(0)).isPresent()) {
      return Optional.of(written.get(0));
    }
    if (written.size() == 1) {
      settings.problem(written.get(0), "a value is needed");
    } else if (written.isEmpty()) {
      entries.problem(name, "needs one of the keys " + String.join(", ", kinds));
    } else {
      entries.problem(name, "has " + String.join(" and ", written) + "; give each its own entry");
    }
    // Which other keys are valid depends on the kind, so only a misspelt kind is worth naming.
    for (String key : settings.keys()) {
      if (!written.isEmpty() || Words.nearest(key, kinds).isEmpty()) {
        settings.has(key);
      }
    }
    return Optional.empty();
  }
}
