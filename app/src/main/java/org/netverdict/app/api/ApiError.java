package org.netverdict.app.api;

import org.netverdict.core.UserError;
import org.netverdict.core.Words;

/** A refusal, with its HTTP status. Any other {@link UserError} is answered with 400. */
public final class ApiError extends UserError {
  private static final long serialVersionUID = 1;

  private final int status;

  public ApiError(int status, String message) {
    super(message);
    this.status = status;
  }

  public static ApiError noSuch(String what, String name) {
    return new ApiError(404, "there is no " + what + " " + Words.quoted(name));
  }

  /** Refuses what does not fit the present state. */
  public static ApiError conflict(String message) {
    return new ApiError(409, message);
  }

  public int status() {
    return status;
  }
}
