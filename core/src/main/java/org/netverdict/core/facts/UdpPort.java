package org.netverdict.core.facts;

/** One UDP port, for the table of ports to say what it is used for. The table sees each once. */
public final class UdpPort {
  private final int port;
  private int amplifiedFrom;
  private boolean busy;
  private boolean stream;

  public UdpPort(int port) {
    this.port = port;
  }

  /** Returns the port's number. */
  public int port() {
    return port;
  }

  /**
   * Returns the size in bytes from which its answers are those of an amplifier; 0 if it is none.
   */
  public int amplifiedFrom() {
    return amplifiedFrom;
  }

  /** Marks it as an amplifier's, for answers of at least this many bytes. */
  public void setAmplifiedFrom(int bytes) {
    amplifiedFrom = bytes;
  }

  /** Tells whether its service is busy by nature, as DNS is. */
  public boolean busy() {
    return busy;
  }

  /** Marks its service as busy by nature. */
  public void setBusy(boolean busy) {
    this.busy = busy;
  }

  /** Tells whether one peer may rightly fill a link through it, as over QUIC or a VPN. */
  public boolean stream() {
    return stream;
  }

  /** Marks it as one through which a single peer may fill a link. */
  public void setStream(boolean stream) {
    this.stream = stream;
  }
}
