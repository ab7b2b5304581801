package org.netverdict.core.format;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;

/** The formats on the class path. */
public final class Formats {
  private static final List<Format> ALL =
      ServiceLoader.load(Format.class).stream()
          .map(ServiceLoader.Provider::get)
          .sorted(Comparator.comparing(Format::name))
          .toList();

  private Formats() {}

  public static List<Format> all() {
    return ALL;
  }

  /** Returns the format of that name, or throws {@link UserError}. */
  public static Format named(String name) {
    List<String> names = ALL.stream().map(Format::name).toList();
    int index = names.indexOf(name.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new UserError("unknown format " + Words.quoted(name) + Words.suggestion(name, names));
    }
    return ALL.get(index);
  }

  /** Returns the format that the options name, else the one that fits the first bytes best. */
  public static Optional<Format> choose(byte[] head, ReadOptions options) {
    if (options.format() != null) {
      return Optional.of(named(options.format()));
    }
    Format best = null;
    int bestFit = 0;
    for (Format format : ALL) {
      int fit = format.recognise(head, options);
      if (fit > bestFit) {
        best = format;
        bestFit = fit;
      }
    }
    return Optional.ofNullable(best);
  }
}
