package org.netverdict.connectors.state;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.Migration;
import org.netverdict.core.state.Migrator;
import org.netverdict.core.state.StoreSpec;

/**
 * The folder in which state outlives a process. One process holds it at a time. What was not
 * committed is gone when it closes. Every failure is a {@link UserError}.
 */
public final class StateFolder implements DurableStorage, Closeable {
  private static final StoreSpec<String, Integer> VERSIONS =
      new StoreSpec<>(StateUpgrade.VERSIONS, 1, String.class, Integer.class);

  /** Says that another process holds the folder. */
  public static final class InUse extends UserError {
    private static final long serialVersionUID = 1;

    InUse(String message) {
      super(message);
    }
  }

  // Onlookers test a byte of their own, so that a look never makes a starting owner give up.
  private static final int OWNER_BYTE = 0;
  private static final int PRESENCE_BYTE = 1;
  private static final String DATABASE = "state.db";
  private static final String LIBRARY_FOLDER = "org.sqlite.tmpdir";

  private final Path folder;
  private final FileChannel lock;
  private final StateFile file;
  private final Migrator migrator;
  private final Map<String, Integer> versions = new ConcurrentHashMap<>();
  private List<StateFile.Change> pending = new ArrayList<>();

  private StateFolder(Path folder, FileChannel lock, List<Migration> migrations) {
    this.migrator = new Migrator(migrations, StateCodec.INSTANCE, "the state in " + folder);
    this.folder = folder;
    this.lock = lock;
    this.file = new StateFile(folder.resolve(DATABASE));
  }

  /**
   * Opens the folder. If it is missing, it is made, for its owner alone. What an earlier release
   * wrote is migrated, wholly or not at all.
   */
  public static StateFolder open(Path folder) {
    return open(folder, Migration.all());
  }

  static StateFolder open(Path folder, List<Migration> migrations) {
    StateFolder opened;
    try {
      create(folder);
      opened =
          new StateFolder(
              folder,
              FileChannel.open(
                  folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE),
              migrations);
    } catch (IOException e) {
      throw UserError.cannot("open the state folder " + folder, e);
    }
    try {
      opened.takeLock();
      opened.prepareLibraryFolder();
      opened.prepareDatabase();
      opened.migrate();
      return opened;
    } catch (UserError e) {
      opened.close();
      throw e;
    }
  }

  /** Tells whether some process holds the folder. */
  public static boolean isInUse(Path folder) {
    try (FileChannel channel = FileChannel.open(folder.resolve("lock"))) {
      return channel.tryLock(PRESENCE_BYTE, 1, true) == null;
    } catch (OverlappingFileLockException e) {
      return true;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw UserError.cannot("look into the state folder " + folder, e);
    }
  }

  @Override
  public <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> entries) {
    scan(
        store,
        null,
        (key, value) -> {
          entries.accept(key, value);
          return true;
        });
  }

  @Override
  public <V> NavigableMap<Long, V> committed(StoreSpec<Long, V> store, long first, int most) {
    NavigableMap<Long, V> entries = new TreeMap<>();
    scan(
        store,
        StateCodec.encode(first),
        (key, value) -> {
          entries.put(key, value);
          return entries.size() < most;
        });
    return entries;
  }

  @Override
  public <K, V> void write(StoreSpec<K, V> store, K key, V value) {
    recordVersion(store);
    pending.add(change(store, key, value));
  }

  @Override
  public <K> void delete(StoreSpec<K, ?> store, K key) {
    pending.add(new StateFile.Change(store.name(), StateCodec.encode(key), null));
  }

  @Override
  public void commit() {
    commit(pending);
    pending = new ArrayList<>();
  }

  @Override
  public <K, V> void commitAlone(StoreSpec<K, V> store, K key, V value) {
    commit(List.of(change(store, key, value)));
  }

  private void commit(List<StateFile.Change> changes) {
    try {
      file.commit(changes);
    } catch (IOException e) {
      throw UserError.cannot("save the state in " + folder, e);
    }
  }

  @Override
  public void close() {
    file.close();
    try {
      lock.close();
    } catch (IOException e) {
      throw UserError.cannot("release the state folder " + folder, e);
    }
  }

  private static <K, V> StateFile.Change change(StoreSpec<K, V> store, K key, V value) {
    return new StateFile.Change(store.name(), StateCodec.encode(key), StateCodec.encode(value));
  }

  private static void create(Path folder) throws IOException {
    if (Files.isRegularFile(folder)) {
      throw new IOException("it is a file");
    }
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
    }
  }

  /**
   * SQLite's driver unpacks its native library at each start. In the temporary folder, which
   * hardened systems mount noexec, every kill would leave a copy behind.
   */
  private void prepareLibraryFolder() {
    if (System.getProperty(LIBRARY_FOLDER) != null) {
      return;
    }
    Path library = folder.resolve("native").toAbsolutePath();
    try (Stream<Path> stale = Files.list(Files.createDirectories(library))) {
      stale.map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw UserError.cannot("open the state folder " + folder, e);
    }
    System.setProperty(LIBRARY_FOLDER, library.toString());
  }

  /** The file appears only once it is whole, so one that holds nothing was emptied by others. */
  private void prepareDatabase() {
    Path database = folder.resolve(DATABASE);
    try {
      if (Files.exists(database)
          ? Files.size(database) == 0
          : Files.exists(folder.resolve(DATABASE + "-wal"))) {
        throw emptied();
      }
      if (!Files.exists(database)) {
        Path draft = folder.resolve("draft.db");
        for (String leftover : List.of("", "-wal", "-journal")) {
          Files.deleteIfExists(Path.of(draft + leftover));
        }
        try (StateFile blank = new StateFile(draft)) {
          blank.commit(List.of(change(VERSIONS, VERSIONS.name(), VERSIONS.version())));
          blank.mark();
        }
        Files.move(draft, database, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw UserError.cannot("open the state folder " + folder, e);
    }
  }

  private void migrate() {
    read(VERSIONS, versions::put);
    checkVersion(VERSIONS);
    try {
      if (versions.isEmpty() && file.isMarked()) {
        throw emptied();
      }
      StateUpgrade upgrade = new StateUpgrade(file);
      file.inTransaction(() -> migrator.migrate(upgrade));
      versions.putAll(upgrade.versions());
    } catch (IOException e) {
      throw new UserError(
          "cannot upgrade the state in %s, which is left as it was: %s"
              .formatted(folder, UserError.reason(e)),
          e);
    }
    recordVersion(VERSIONS);
  }

  private UserError emptied() {
    return new UserError(
        folder.resolve(DATABASE)
            + " has been emptied or removed, and with it the baselines, the places in the inputs"
            + " and the waiting verdicts; restore the folder, or remove it to start afresh");
  }

  private void takeLock() {
    String inUse =
        "the state folder "
            + folder
            + " is in use by another netverdict process; stop that one, or use another folder";
    try {

      if (lock.tryLock(OWNER_BYTE, 1, false) == null) {
        throw new InUse(inUse);
      }
      lock.lock(PRESENCE_BYTE, 1, false);
    } catch (OverlappingFileLockException e) {
      throw new InUse(inUse);
    } catch (IOException e) {
      throw UserError.cannot("lock the state folder " + folder, e);
    }
  }

  private <K, V> void scan(StoreSpec<K, V> store, byte @Nullable [] from, BiPredicate<K, V> take) {
    checkVersion(store);
    try {
      file.scan(
          store.name(),
          from,
          (key, value) ->
              take.test(
                  StateCodec.decode(key, store.keyType()),
                  StateCodec.decode(value, store.valueType())));
    } catch (IOException e) {
      throw new UserError(
          "cannot read the state in %s: %s; restore the folder, or remove it to start afresh"
              .formatted(folder, UserError.reason(e)),
          e);
    }
  }

  private void checkVersion(StoreSpec<?, ?> store) {
    migrator.check(store, versions.getOrDefault(store.name(), store.version()));
  }

  private void recordVersion(StoreSpec<?, ?> store) {
    if (!versions.containsKey(store.name())) {
      versions.put(store.name(), store.version());
      write(VERSIONS, store.name(), store.version());
    }
  }
}
