package org.netverdict.core.incident;

import java.time.Instant;
import java.util.Locale;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;

/**
 * What a person did to an incident or an action.
 *
 * @param id the incident's or, for the last three kinds, the action's
 * @param text the assignee, where empty text means nobody, or the note; else empty
 * @param reason needed for closing, else optional
 */
public record Change(Kind kind, String id, String text, String who, Instant when, String reason) {
  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_TEXT = 10_000;

  /** What was done. */
  public enum Kind {
    ACKNOWLEDGE,
    ASSIGN,
    NOTE,
    CLOSE_RESOLVED,
    CLOSE_FALSE_POSITIVE,
    REOPEN,
    APPROVE,
    REJECT,
    UNDO;

    public boolean isOnAction() {
      return this == APPROVE || this == REJECT || this == UNDO;
    }

    public boolean closes() {
      return this == CLOSE_RESOLVED || this == CLOSE_FALSE_POSITIVE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Throws {@link UserError} if a text is missing or too long. */
  public void check() {
    if (kind == Kind.NOTE && text.isBlank()) {
      throw new UserError("the note is empty");
    }
    if (kind.closes() && reason.isBlank()) {
      throw new UserError("closing an incident needs a reason");
    }
    if (who.length() > LONGEST_NAME || (kind == Kind.ASSIGN && text.length() > LONGEST_NAME)) {
      throw new UserError("a name may have " + LONGEST_NAME + " characters at most");
    }
    if (text.length() > LONGEST_TEXT || reason.length() > LONGEST_TEXT) {
      throw new UserError(
          "a note or reason may have " + Words.count(LONGEST_TEXT, "character") + " at most");
    }
  }
}
