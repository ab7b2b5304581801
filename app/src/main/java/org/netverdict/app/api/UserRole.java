package org.netverdict.app.api;

import java.util.Locale;

/** What a user may do. Each role may do all that those before it may. */
public enum UserRole {
  /** Reads. */
  VIEWER,
  /** Works on incidents, and drafts rules. */
  ANALYST,
  /** Decides on actions, and lets drafts go live. */
  APPROVER;

  public boolean includes(UserRole other) {
    return compareTo(other) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
