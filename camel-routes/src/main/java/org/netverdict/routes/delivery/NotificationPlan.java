package org.netverdict.routes.delivery;

import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.Severity;
import org.netverdict.core.Verdict;

/**
 * Decides what to send for the waiting verdicts, when only so many notifications may go out now.
 * Each verdict is its own if that many suffice. Otherwise a program gets the first ones and waits
 * for the rest; people get the critical ones, and one summary of the others.
 */
final class NotificationPlan {
  /**
   * One message to send.
   *
   * @param handledBelow the place in the backlog that is reached once it is sent; 0 if none is
   */
  record Notification(Verdict verdict, long handledBelow) {}

  private final int allowed;
  private final boolean summarising;
  private final List<Notification> singles = new ArrayList<>();
  private final List<Verdict> critical = new ArrayList<>();
  private final NotificationSummary others = new NotificationSummary();
  private long end;

  NotificationPlan(int allowed, boolean summarising) {
    this.allowed = allowed;
    this.summarising = summarising;
  }

  /** Takes the next waiting verdict, or returns false if it and those after it have to wait. */
  boolean add(long number, Verdict verdict) {
    boolean isCritical = verdict.severity() == Severity.CRITICAL;
    if (summarising ? isCritical && critical.size() == allowed : singles.size() == allowed) {
      return false;
    }
    end = number + 1;
    if (singles.size() <= allowed) {
      singles.add(new Notification(verdict, end));
    }
    if (summarising && isCritical) {
      critical.add(verdict);
    } else if (summarising) {
      others.add(verdict);
    }
    return true;
  }

  /** Returns what to send, which a summary can make one more than is allowed. */
  List<Notification> notifications() {
    if (singles.size() <= allowed) {
      return singles;
    }
    List<Notification> all = new ArrayList<>();
    critical.forEach(verdict -> all.add(new Notification(verdict, 0)));
    all.add(new Notification(others.toVerdict(), end));
    return all;
  }
}
