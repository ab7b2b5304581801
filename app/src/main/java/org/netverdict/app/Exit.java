package org.netverdict.app;

/** The exit statuses. */
public final class Exit {
  public static final int DONE = 0;

  /** Done, but input was rejected or a test failed. */
  public static final int PARTLY = 1;

  /** Nothing could be done. */
  public static final int FAILED = 2;

  private Exit() {}
}
