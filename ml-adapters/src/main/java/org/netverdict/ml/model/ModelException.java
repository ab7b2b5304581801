package org.netverdict.ml.model;

import org.netverdict.core.UserError;

/** A model or its training data cannot be used. The message names the cause and the remedy. */
public final class ModelException extends UserError {
  private static final long serialVersionUID = 1L;

  public ModelException(String message) {
    super(message);
  }

  public ModelException(String message, Throwable cause) {
    super(message, cause);
  }
}
