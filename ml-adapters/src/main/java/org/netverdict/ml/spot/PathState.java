package org.netverdict.ml.spot;

/** All that is remembered of one route. */
final class PathState {
  PathHistory history = new PathHistory();
  Transfer transfer = new Transfer();

  /** The number of the transfer with which the history began. */
  int firstTransfer;

  /** Whether the history is of a sender with little to send, and so only a floor for the speed. */
  boolean provisional;

  String standing = "";
  long faultSince;

  PathState copy() {
    PathState copy = new PathState();
    copy.history = history.copy();
    copy.transfer = transfer.copy();
    copy.firstTransfer = firstTransfer;
    copy.provisional = provisional;
    copy.standing = standing;
    copy.faultSince = faultSince;
    return copy;
  }
}
