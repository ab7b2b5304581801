package org.netverdict.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A failure that the user can mend. Its message is shown as it is, with no stack trace. */
public class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UserError(String message) {
    super(message);
  }

  public UserError(String message, Throwable cause) {
    super(message, cause);
  }

  /** Words a failed operation, as in "cannot read alerts.log: no such file or folder". */
  public static UserError cannot(String action, IOException cause) {
    return new UserError("cannot " + action + ": " + reason(cause), cause);
  }

  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return reason != null ? reason : failure.getClass().getSimpleName();
  }

  /** Returns the first line of the deepest message among a library's failure and its causes. */
  public static String rootReason(Throwable failure) {
    String reason = failure.getClass().getSimpleName();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      reason = Objects.requireNonNullElse(cause.getMessage(), reason);
      // Kafka quotes the part of a JAAS line that it cannot parse, which may be the password.
      if (reason.contains("JAAS") || reason.contains("LoginModule")) {
        return "sasl.jaas.config is missing or cannot be parsed";
      }
    }
    return reason.lines().findFirst().orElse("");
  }
}
