package org.netverdict.connectors.state;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * Sorted maps of bytes in one SQLite file, changed only by whole transactions. After a failure the
 * file is opened again at its last commit. Thread-safe.
 */
final class StateFile implements Closeable {
  private static final int CACHE_KILOBYTES = 16 * 1024;
  private static final int PAGE_BYTES = 16_384;
  private static final int LOG_BYTES_KEPT = 1 << 20;
  private static final int BATCH = 4096;
  private static final Comparator<Change> FILE_ORDER =
      Comparator.comparing(Change::map).thenComparing(Change::key, Arrays::compareUnsigned);

  /** Sets a key, or with no value removes it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Change(String map, byte[] key, byte @Nullable [] value) {}

  /** Takes an entry and tells whether it wants the next. */
  interface Visitor {
    boolean visit(byte[] key, byte[] value) throws IOException;
  }

  interface Work {
    void run() throws IOException;
  }

  private final Path path;
  private @Nullable Connection connection;
  private boolean closed;

  StateFile(Path path) {
    this.path = path;
  }

  /** Visits entries in key order, from the given key or else from the first. */
  synchronized void scan(String map, byte @Nullable [] from, Visitor visitor) throws IOException {
    try (PreparedStatement query =
        connection()
            .prepareStatement(
                "SELECT key, value FROM entries WHERE map = ? AND key >= ? ORDER BY key")) {
      query.setString(1, map);
      query.setBytes(2, from != null ? from : new byte[] {0});
      try (ResultSet rows = query.executeQuery()) {
        boolean wanted = true;
        while (wanted && rows.next()) {
          wanted = visitor.visit(rows.getBytes(1), rows.getBytes(2));
        }
      }
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  synchronized void commit(List<Change> changes) throws IOException {
    inTransaction(() -> write(changes));
  }

  /** Keeps all that the work writes or, if it throws or the process is killed, nothing. */
  synchronized void inTransaction(Work work) throws IOException {
    execute("BEGIN");
    try {
      work.run();
    } catch (IOException | RuntimeException e) {
      release();
      throw e;
    }
    execute("COMMIT");
  }

  /** Tells whether the file has ever held a commit, going by a mark outside its entries. */
  synchronized boolean isMarked() throws IOException {
    try (Statement statement = connection().createStatement();
        ResultSet mark = statement.executeQuery("PRAGMA user_version")) {
      return mark.next() && mark.getInt(1) > 0;
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  synchronized void mark() throws IOException {
    execute("PRAGMA user_version = 1");
  }

  /** Writes inside {@link #inTransaction}. */
  synchronized void write(List<Change> changes) throws IOException {
    // In the file's order, each page is visited once. The sort is stable, so a key's last change
    // wins.
    List<Change> sorted = changes.stream().sorted(FILE_ORDER).toList();
    try (PreparedStatement put =
            connection().prepareStatement("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)");
        PreparedStatement remove =
            connection().prepareStatement("DELETE FROM entries WHERE map = ? AND key = ?")) {
      for (int i = 0; i < sorted.size(); i++) {
        Change change = sorted.get(i);
        PreparedStatement statement = change.value() == null ? remove : put;
        statement.setString(1, change.map());
        statement.setBytes(2, change.key());
        if (change.value() != null) {
          statement.setBytes(3, change.value());
        }
        statement.addBatch();
        if (i + 1 == sorted.size()
            || i % BATCH == BATCH - 1
            || (sorted.get(i + 1).value() == null) != (change.value() == null)) {
          statement.executeBatch();
        }
      }
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    release();
  }

  private void execute(String sql) throws IOException {
    try (Statement statement = connection().createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failed(e);
    }
  }

  private void release() {
    Connection open = connection;
    connection = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException e) {
      // Every commit is already synced, so a failure to tidy up loses nothing.
    }
  }

  private Connection connection() throws SQLException {
    if (closed) {
      throw new IllegalStateException("the state is closed");
    }
    if (connection == null) {
      SQLiteConfig config = new SQLiteConfig();
      config.setGetGeneratedKeys(false);
      connection = config.createConnection("jdbc:sqlite:" + path.toAbsolutePath().toUri());
      try (Statement statement = connection.createStatement()) {
        // Held by one process, the log needs no shared memory, which a full or remote disk may
        // refuse.
        statement.execute("PRAGMA locking_mode = EXCLUSIVE");
        statement.execute("PRAGMA page_size = " + PAGE_BYTES);
        // Room is given back, since an output may be waiting for it on the same disk.
        statement.execute("PRAGMA auto_vacuum = FULL");
        statement.execute("PRAGMA journal_mode = WAL");
        statement.execute("PRAGMA synchronous = FULL");
        statement.execute("PRAGMA cache_size = -" + CACHE_KILOBYTES);
        statement.execute("PRAGMA journal_size_limit = " + LOG_BYTES_KEPT);
        statement.execute("PRAGMA wal_autocheckpoint = " + LOG_BYTES_KEPT / PAGE_BYTES);
        statement.execute(
            "CREATE TABLE IF NOT EXISTS entries (map TEXT, key BLOB, value BLOB, PRIMARY KEY (map,"
                + " key)) WITHOUT ROWID");
      }
    }
    return connection;
  }

  private IOException failed(SQLException failure) {
    release();
    SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(failure.getErrorCode());
    String reason =
        switch (code) {
          case SQLITE_FULL -> "No space left on device";
          case SQLITE_CORRUPT, SQLITE_NOTADB -> path.getFileName() + " is damaged";
          default ->
              String.valueOf(failure.getMessage())
                  + (failure.getCause() == null ? "" : ": " + failure.getCause().getMessage());
        };
    return new IOException(reason, failure);
  }
}
