package org.netverdict.connectors.table;

import java.util.regex.Pattern;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.core.Subject;

/** Reads a cell that names a host. */
final class HostCell {
  private static final Pattern LIKE_AN_ADDRESS = Pattern.compile("\\d+\\.\\d*\\.[\\d.]*");

  private HostCell() {}

  /**
   * Returns the address or name. A mistyped address is refused, not taken for a new host's name.
   */
  static Subject named(String text) {
    Subject host = Subject.of(text);
    if (host.address() == null && LIKE_AN_ADDRESS.matcher(text).matches()) {
      throw BadRecord.not("an IP address", text);
    }
    return host;
  }
}
