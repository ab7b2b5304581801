package org.netverdict.connectors.flow;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;

/**
 * One export datagram, within a larger array.
 *
 * @param offset within its file, for reports
 * @param sender null in a file of raw datagrams
 */
@SuppressWarnings("ArrayRecordComponent")
record Datagram(
    byte[] data, int start, int end, long offset, @Nullable Address sender, Instant received) {
  void require(int length, String what) {
    if (end - start < length) {
      throw new Damage(what + " needs " + length + " bytes, but the datagram has " + (end - start));
    }
  }
}
