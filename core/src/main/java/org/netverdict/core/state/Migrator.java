package org.netverdict.core.state;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.netverdict.core.UserError;

/** Brings every store to this release's version, one step at a time. */
public final class Migrator {
  private final List<Migration> migrations;
  private final Codec codec;
  private final String place;

  /** The place names the state in messages, as in "the state in FOLDER". */
  public Migrator(List<Migration> migrations, Codec codec, String place) {
    this.migrations = migrations;
    this.codec = codec;
    this.place = place;
  }

  /**
   * Runs the steps that are due. The caller commits them together, or none if this throws.
   *
   * @throws UserError if a later release wrote a store
   */
  public void migrate(RawStorage storage) throws IOException {
    storage.versions().forEach(this::refuseLater);
    boolean stepped = true;
    while (stepped) {
      stepped = false;
      for (Map.Entry<String, Integer> store : storage.versions().entrySet()) {
        stepped |= step(storage, store.getKey(), store.getValue());
      }
    }
  }

  /** Throws {@link UserError} unless what is saved of a store is of the version in use. */
  public void check(StoreSpec<?, ?> store, int saved) {
    if (saved != store.version()) {
      throw unreadable(store.name(), saved, store.version());
    }
  }

  private boolean step(RawStorage storage, String store, int version) throws IOException {
    for (Migration migration : migrations) {
      if (migration.from() == version && migration.concerns(store)) {
        try {
          migration.change().apply(new StoreEditor(storage, codec, store));
        } catch (IOException | RuntimeException e) {
          throw new IOException(
              "version %d of \"%s\": %s".formatted(version, store, UserError.rootReason(e)), e);
        }
        storage.setVersion(store, version + 1);
        return true;
      }
    }
    return false;
  }

  private void refuseLater(String store, int saved) {
    int latest =
        migrations.stream()
            .filter(migration -> migration.concerns(store))
            .mapToInt(migration -> migration.from() + 1)
            .max()
            .orElse(saved);
    if (saved > latest) {
      throw unreadable(store, saved, latest);
    }
  }

  private UserError unreadable(String store, int saved, int known) {
    return new UserError(
        "%s holds version %d of \"%s\", and this release reads version %d; %s"
            .formatted(
                place,
                saved,
                store,
                known,
                saved > known
                    ? "a newer release wrote it, so run that one"
                    : "no migration leads from it, so run the release that wrote it"));
  }
}
