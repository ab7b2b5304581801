package org.netverdict.routes;

import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.function.Consumer;
import org.netverdict.core.Words;

/**
 * Bounds a port's connections, and the memory that their unfinished messages hold. Room is made by
 * closing the one that has been silent longest, so idle peers cannot lock a sender out. Peers that
 * have never finished a message go first. For the port's one I/O thread.
 */
public final class ConnectionLimit {
  public static final int MOST_CONNECTIONS = 2048;

  private final int mostConnections;
  private final long mostBytes;
  private final Consumer<String> closings;
  private final SequencedSet<OpenConnection> unproven = new LinkedHashSet<>();
  private final SequencedSet<OpenConnection> proven = new LinkedHashSet<>();
  private final SequencedSet<OpenConnection> holding = new LinkedHashSet<>();
  private long bytes;

  /** Makes a limit that says why, each time that it closes a connection. */
  public ConnectionLimit(int mostConnections, long mostBytes, Consumer<String> closings) {
    this.mostConnections = mostConnections;
    this.mostBytes = mostBytes;
    this.closings = closings;
  }

  /** Takes a new connection, with the task that closes it. */
  public OpenConnection admit(Runnable close) {
    if (unproven.size() + proven.size() >= mostConnections) {
      (unproven.isEmpty() ? proven : unproven)
          .getFirst()
          .evict(Words.count(mostConnections, "connection") + " were open");
    }
    OpenConnection connection = new OpenConnection(close);
    unproven.add(connection);
    return connection;
  }

  /** One open connection. */
  public final class OpenConnection {
    private final Runnable close;
    private long held;
    private boolean open = true;

    private OpenConnection(Runnable close) {
      this.close = close;
    }

    /** Says that bytes have come, and how many now wait for the end of their message. */
    public void holds(long unfinished) {
      if (!open) {
        return;
      }
      bytes += unfinished - held;
      held = unfinished;
      holding.remove(this);
      if (unfinished > 0) {
        holding.add(this);
      }
      while (bytes > mostBytes) {
        holding.getFirst().evict("unfinished messages held " + (mostBytes >> 20) + " MiB");
      }
    }

    public void finishedMessage() {
      if (open) {
        unproven.remove(this);
        proven.addLast(this);
      }
    }

    public void closed() {
      holds(0);
      open = false;
      unproven.remove(this);
      proven.remove(this);
    }

    private void evict(String reason) {
      bytes -= held;
      holding.remove(this);
      open = false;
      closed();
      closings.accept("closed the connection that had been silent longest, because " + reason);
      close.run();
    }
  }
}
