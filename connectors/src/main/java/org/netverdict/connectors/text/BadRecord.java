package org.netverdict.connectors.text;

import org.netverdict.core.Words;

/** Says why one record cannot be read. The decoder reports it with its place and goes on. */
public class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadRecord(String reason) {
    super(reason, null, false, false);
  }

  /** Words a wrong value, as in: "x" is not a port. */
  public static BadRecord not(String what, String value) {
    return new BadRecord(Words.quoted(value) + " is not " + what);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
