package org.netverdict.connectors.flow;

/**
 * Bytes that do not follow their format. It has no stack trace, since bad input can be plentiful.
 */
final class Damage extends RuntimeException {
  private static final long serialVersionUID = 1;

  Damage(String reason) {
    super(reason, null, false, false);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
