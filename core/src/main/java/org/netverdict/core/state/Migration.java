package org.netverdict.core.state;

import java.io.IOException;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Takes a store from one version to the next. It reads the old entries as types of its own, which
 * keep the old shape for good.
 *
 * @param store the store's whole name, such as {@code situation/hosts}; a leading {@code *} stands
 *     for any beginning, such as the scope of an input
 */
public record Migration(String store, int from, Change change) {
  /** A module's or an analysis's migrations, found by {@link ServiceLoader}. */
  public interface Provider {
    List<Migration> migrations();
  }

  /** Edits the store. If it throws, nothing of any migration is kept. */
  public interface Change {
    void apply(StoreEditor store) throws IOException;
  }

  /** For a new version that reads the old entries as they are, with new fields null or zero. */
  public static Migration unchanged(String store, int from) {
    return new Migration(store, from, _ -> {});
  }

  /** Returns every migration on the class path. */
  public static List<Migration> all() {
    return ServiceLoader.load(Provider.class).stream()
        .flatMap(provider -> provider.get().migrations().stream())
        .toList();
  }

  boolean concerns(String name) {
    return store.startsWith("*") ? name.endsWith(store.substring(1)) : name.equals(store);
  }
}
