package org.netverdict.connectors.state;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteErrorCode;

/**
 * Sorted maps of bytes in one SQLite database, changed only by whole, synced transactions. After a
 * failure it is opened again at its last commit. Thread-safe.
 */
final class StateFile implements Closeable {
  private static final int CHANGES_AT_ONCE = 1000;
  private static final List<String> SET_UP =
      List.of(
          "PRAGMA locking_mode = EXCLUSIVE",
          "PRAGMA page_size = 16384",
          "PRAGMA auto_vacuum = FULL",
          "PRAGMA journal_mode = WAL",
          "PRAGMA synchronous = FULL",
          "PRAGMA journal_size_limit = 33554432",
          "PRAGMA cache_size = -32768",
          "PRAGMA temp_store = MEMORY",
          "CREATE TABLE IF NOT EXISTS entries"
              + " (map TEXT NOT NULL, key BLOB NOT NULL, value BLOB NOT NULL, UNIQUE (map, key))");
  private static final String SCAN =
      "SELECT key, value FROM entries WHERE map = ? AND key >= ? ORDER BY key";
  private static final String PUT =
      "INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT (map, key) DO UPDATE SET value = excluded.value";
  private static final String REMOVE = "DELETE FROM entries WHERE map = ? AND key = ?";

  /** Sets a key, or with no value removes it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Change(String map, byte[] key, byte @Nullable [] value) {}

  /** Takes an entry and tells whether it wants the next. */
  interface Visitor {
    boolean visit(byte[] key, byte[] value) throws IOException;
  }

  private final Path path;
  private @Nullable Connection connection;
  private boolean closed;

  /** Opens nothing yet. The caller must hold the folder's lock before any other call. */
  StateFile(Path path) {
    this.path = path.toAbsolutePath();
  }

  /** Visits entries in key order, from the given key or else from the first. */
  synchronized void scan(String map, byte @Nullable [] from, Visitor visitor) throws IOException {
    try (PreparedStatement scan = connection().prepareStatement(SCAN)) {
      scan.setString(1, map);
      scan.setBytes(2, from != null ? from : new byte[1]);
      try (ResultSet rows = scan.executeQuery()) {
        for (boolean wanted = true; wanted && rows.next(); ) {
          wanted = visitor.visit(rows.getBytes(1), rows.getBytes(2));
        }
      }
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  synchronized void commit(List<Change> changes) throws IOException {
    try (PreparedStatement put = connection().prepareStatement(PUT);
        PreparedStatement remove = connection().prepareStatement(REMOVE)) {
      connection().setAutoCommit(false);
      PreparedStatement filling = put;
      int count = 0;
      for (Change change : changes) {
        PreparedStatement next = change.value() != null ? put : remove;
        if (!next.equals(filling) || ++count % CHANGES_AT_ONCE == 0) {
          filling.executeBatch();
          filling = next;
        }
        next.setString(1, change.map());
        next.setBytes(2, change.key());
        if (change.value() != null) {
          next.setBytes(3, change.value());
        }
        next.addBatch();
      }
      filling.executeBatch();
      connection().setAutoCommit(true);
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    release();
  }

  private void release() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // Every commit is on disk already, and the next opening finishes what closing could not.
    }
    connection = null;
  }

  private Connection connection() throws IOException, SQLException {
    if (closed) {
      throw new IllegalStateException("the state is closed");
    }
    if (connection == null) {
      prepareLibraryFolder();
      connection = JDBC.createConnection("jdbc:sqlite:" + path.toUri(), new Properties());
      try (Statement statement = connection.createStatement()) {
        for (String line : SET_UP) {
          statement.execute(line);
        }
      }
    }
    return connection;
  }

  /**
   * The driver unpacks its native library at each start. In the temporary folder, which hardened
   * systems mount noexec, every kill would leave a copy behind.
   */
  private void prepareLibraryFolder() throws IOException {
    if (System.getProperty("org.sqlite.tmpdir") == null) {
      Path folder = Files.createDirectories(path.resolveSibling("native"));
      try (Stream<Path> stale = Files.list(folder)) {
        stale.map(Path::toFile).forEach(File::delete);
      }
      System.setProperty("org.sqlite.tmpdir", folder.toString());
    }
  }

  private IOException failed(SQLException failure) {
    release();
    String reason =
        switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
          case SQLITE_FULL -> "the disk is full";
          case SQLITE_CORRUPT, SQLITE_NOTADB -> path.getFileName() + " is damaged";
          default -> String.valueOf(failure.getMessage());
        };
    return new IOException(reason, failure);
  }
}
