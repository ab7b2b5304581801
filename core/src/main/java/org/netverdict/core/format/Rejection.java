package org.netverdict.core.format;

import org.netverdict.core.Words;

/** A piece of input that could not be read. The content is kept so that it can be replayed. */
@SuppressWarnings("ArrayRecordComponent")
public record Rejection(String place, String reason, byte[] content) {
  @Override
  public String toString() {
    return Words.printable(place + ": " + reason);
  }
}
