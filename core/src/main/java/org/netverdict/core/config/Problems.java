package org.netverdict.core.config;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.netverdict.core.UserError;

/** Collects every mistake in a set of files, so that the user sees them all at once. */
public final class Problems {
  private final Set<String> messages = new LinkedHashSet<>();

  public void add(String place, String message) {
    messages.add(place.isEmpty() ? message : place + ": " + message);
  }

  public List<String> messages() {
    return List.copyOf(messages);
  }

  /** Throws one {@link UserError} with a line for each mistake, if there is any. */
  public void throwIfAny() {
    if (!messages.isEmpty()) {
      throw new UserError(String.join("\n", messages));
    }
  }
}
